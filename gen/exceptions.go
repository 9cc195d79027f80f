package gen

import (
	"fmt"

	"pgregory.net/rapid"

	"github.com/objcspec/objcspec/model"
)

// Unwindings draws p with code that throws or returns from inside up to o.Messages
// layers of @try, @catch, @finally and @synchronized, and logs its way. The exception
// may come from a +initialize. An outermost @catch takes whatever is left. p must be valid.
func Unwindings(o Options, p model.Program) *rapid.Generator[model.Program] {
	return extending(o, Exceptions, p, (*extension).addUnwinding)
}

// layerSketch is one construct around the code so far.
type layerSketch struct {
	catches, cleansUp bool
	// caught is the class that it catches, and thrown the one that it throws, if it does.
	caught, thrown   int
	rethrows, throws bool
}

func (e *extension) addUnwinding() {
	f := e.beginWriting("Error", model.NeverFreed)
	f.line("static long throws;")
	for i := range maxOwnClasses {
		super := model.Root
		if i > 0 {
			super = f.class(i - 1 - e.below(i))
		}
		f.line("@interface %[1]s : %[2]s @end\n@implementation %[1]s", f.class(i), super)
		if i == 1 {
			f.line(`+ (void)initialize { if (throws > 0) { throws = 0; NSLog(@"throwing"); @throw [%s new]; } }`, f.class(0))
		}
		f.line("@end")
	}
	code := pick([]string{
		fmt.Sprintf("@throw [%s new];", f.class(e.below(maxOwnClasses))),
		fmt.Sprintf("throws = 1; [%s hash];", f.class(1+e.below(2))),
		"return;",
	}, e.below(3))
	for i, layer := range list(e.dice, e.Messages, e.drawLayer) {
		code = f.wrap(code, layer, i+1)
	}
	f.line("static void unwind(id lock) {\n%s\n}", code)
	f.beginFunction()
	f.line(`@try { unwind([%s new]); } @catch (id left) { NSLog(@"left %%s", object_getClassName(left)); }`, f.class(0))
	f.line("throws = 0; [%s hash]; [%s hash];", f.class(2), f.class(1))
	f.end()
}

func (d dice) drawLayer() layerSketch {
	return layerSketch{
		catches: d.oneIn(2), cleansUp: d.oneIn(2), caught: d.below(maxOwnClasses), thrown: d.below(maxOwnClasses), rethrows: d.oneIn(4), throws: d.oneIn(8),
	}
}

func (f *writtenFile) wrap(code string, layer layerSketch, number int) string {
	if !layer.catches && !layer.cleansUp {
		return fmt.Sprintf("@synchronized (lock) {\n%s\n}", code)
	}
	code = fmt.Sprintf("@try {\n%s\n}", code)
	if layer.catches {
		again := ""
		if layer.rethrows {
			again = " @throw;"
		}
		code += fmt.Sprintf(` @catch (%s *caught) { NSLog(@"catch %d has %%s", object_getClassName(caught));%s }`, f.class(layer.caught), number, again)
	}
	if layer.cleansUp {
		another := ""
		if layer.throws {
			another = fmt.Sprintf(" throws = 0; @throw [%s new];", f.class(layer.thrown))
		}
		code += fmt.Sprintf(` @finally { NSLog(@"finally %d");%s }`, number, another)
	}
	return code + fmt.Sprintf("\nNSLog(@\"past %d\");", number)
}
