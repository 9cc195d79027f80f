package beliefs

import (
	"fmt"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props"
)

var aboutSubclasses = []Belief{{
	claim("class-tells-the-truth", "`[object class]` is the object's class.", func(c *props.Case) {
		for _, e := range c.Trace {
			var claimed, real string
			if _, err := fmt.Sscanf(e.Name, "claims %s and is %s", &claimed, &real); err == nil {
				c.Expect(claimed == real, logged(e.Name))
			}
		}
	}),
	"A subclass that is made at run time can override -class and hide itself. `object_getClass` cannot be fooled.",
	"set-class-changes-one-object", drawnBy(gen.RuntimeSubclasses(gen.Options{Without: gen.BlockHooks}, oneClass)),
}, {
	claim("chains-survive-subclassing", "Hooks that call the original still compose if some of them give the object a new subclass: each one runs.", func(c *props.Case) {
		if !c.Trace.Died() {
			expectWholeChain(c)
		}
	}),
	"A subclass that saved the implementation above it misses every hook that its superclass gets later. " +
		"This is where the rule stops: it needs each hook to be no higher in the hierarchy than the older ones.",
	"swizzle-chains-compose", functionChains(gen.Subclasses),
}, {
	claim("subclass-chains-end", "A chain of hooks that call the original comes to an end, also if some of them give the object a new subclass.", func(c *props.Case) {
		c.Expect(!c.Trace.Died(), model.Is(model.Runaway))
	}),
	"An override that asks the superclass of the receiver's class finds itself, once a second subclass lies below it.",
	"swizzle-chains-compose", functionChains(gen.Subclasses),
}}
