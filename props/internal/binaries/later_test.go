package binaries

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model/macho"
	"github.com/objcspec/objcspec/props/audit"
)

func hookedIn(t *testing.T, source string) (methods []string) {
	w := newWorkshop(t, iPhone)
	w.compileWithFoundation("#import <Foundation/Foundation.h>\n@interface UIView : NSObject @end\nstatic void hook(id self, SEL _cmd) {}\n"+source, "-Os")
	hooks, err := audit.AppHooks(t.Context(), read(t, w.path("code.o"), macho.Options{}), audit.Options{})
	require.NoError(t, err)
	for _, chain := range hooks.Chains {
		methods = append(methods, chain.Method())
	}
	return methods
}

func TestAHookIsFoundThroughAnObjectThatIsNotKnown(t *testing.T) {
	assert.Equal(t, []string{"-[UIView layoutSubviews]", "-[UIView sizeToFit]"}, hookedIn(t, `
		@implementation Swizzler : NSObject { SEL selector; }
		- (id)initWithSelector:(SEL)sel { selector = sel; return self; }
		- (void)activate { method_setImplementation(class_getInstanceMethod([UIView class], selector), (IMP)hook); }
		@end
		@implementation Manager : NSObject
		- (void)watch:(long)key {
			SEL all[] = {@selector(layoutSubviews), @selector(didMoveToWindow), @selector(sizeToFit)};
			[[[Swizzler alloc] initWithSelector:all[key]] activate];
		}
		@end
		id manager(void);
		@implementation Screens : NSObject + (void)start { [manager() watch:0]; } @end
		@implementation Sizes : NSObject + (void)start { [manager() watch:2]; } @end`))
}

func TestLibarcliteHooksNothing(t *testing.T) {
	assert.Equal(t, []string{"-[UIView sizeToFit]"}, hookedIn(t, `
		static void patch(void);
		@implementation __ARCLite__ : NSObject + (void)load { patch(); } @end
		__attribute__((noinline)) static void patch(void) { class_replaceMethod([UIView class], @selector(init), (IMP)hook, ""); }
		@implementation Tracker : NSObject
		+ (void)load { class_replaceMethod([UIView class], @selector(sizeToFit), imp_implementationWithBlock(^{}), ""); }
		@end`))
}
