package beliefs

import (
	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props"
)

// forwarders send one message, which their class has no method for.
var forwarders = drawnBy(gen.Forwarders(gen.Options{Categories: 1, Without: gen.BlockHooks}, shallow(model.App(model.Class("A", model.Root)))))

var aboutForwarding = []Belief{{
	claim("no-response-no-answer", "If `respondsToSelector:` says NO, the message will not be answered.", func(c *props.Case) {
		if refusal := logged("responds: 0"); happened(c, refusal) {
			c.Expect(c.Trace.Died(), refusal)
		}
	}),
	"Forwarding can answer it.", "forwarding-goes-in-order", forwarders,
}, {
	claim("response-means-answer", "If `respondsToSelector:` says YES, the message will be answered.", func(c *props.Case) {
		if promise := logged("responds: 1"); happened(c, promise) {
			c.Expect(!c.Trace.Died(), promise, model.Is(model.Unrecognized))
		}
	}),
	"A method whose implementation is `_objc_msgForward` responds, and goes to forwarding all the same.",
	"forwarding-goes-in-order", forwarders,
}, {
	claim("adding-spares-forwarding", "Adding a method that a class lacks changes no other behaviour: the class still forwards.", func(c *props.Case) {
		expectAddingToSpare(c, "forwardingTargetForSelector:")
	}),
	"Only a message that finds no method is forwarded.", "forwarding-goes-in-order", forwarders,
}, {
	claim("adding-spares-resolver", "Adding a method that a class lacks changes no other behaviour: its resolver still has its say.", func(c *props.Case) {
		expectAddingToSpare(c, "resolveInstanceMethod:")
	}),
	"Only a lookup that fails asks the resolver.", "failed-lookup-asks-resolver", forwarders,
}, {
	claim("resolver-is-asked-once", "A resolver is asked once for a message.", func(c *props.Case) {
		if asked := model.Receives("A", "resolveInstanceMethod:"); happened(c, asked) {
			c.Expect(c.Trace.Count(asked) == 1, asked)
		}
	}),
	"Forwarding asks it again, when NSObject's `methodSignatureForSelector:` looks the method up.",
	"failed-lookup-asks-resolver", forwarders,
}, {
	claim("chains-survive-forwarding", "Hooks that call the original still compose if one of them sends the method into forwarding.", func(c *props.Case) {
		forwards := 0
		for node := range c.Program.Nodes() {
			if node == model.Node(model.FunctionRef("_objc_msgForward")) {
				forwards++
			}
		}
		if forwards == 1 {
			expectWholeChain(c)
		}
	}),
	"Forwarding goes by `_cmd`, which a hook that was exchanged in changes. This is where the rule stops: " +
		"it needs each hook to reach an implementation that does not depend on the selector.",
	"swizzle-chains-compose", functionChains(gen.Forwarding),
}}
