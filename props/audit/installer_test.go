package audit

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/props/audit/report"
)

// asCompiled gives conditions and calls an address in place of a line, as machine code has.
func asCompiled(p model.Program) model.Program {
	address := func(pos model.Pos) model.Pos { return model.Pos{Address: uint64(pos.Line)<<8 + uint64(pos.Column)} }
	return model.Rewriter{Stmt: func(s model.Stmt) model.Stmt {
		if branch, ok := s.(model.If); ok {
			branch.Pos = address(branch.Pos)
			return branch
		}
		return s
	}, Expr: func(e model.Expr) model.Expr {
		if call, ok := e.(model.FunctionCall); ok {
			call.Pos = address(call.Pos)
			return call
		}
		return e
	}}.Program(p)
}

func TestAFaultBehindAnUnknownConditionOfACompiledInstallerIsAWarning(t *testing.T) {
	p := parsed(t, `@implementation Screen : NSObject - (void)show {} @end
@implementation Hooks : NSObject
- (void)acme_show { [self acme_show]; }
+ (void)load {
    Method old = class_getInstanceMethod([Screen class], @selector(show)), hook = class_getInstanceMethod(self, @selector(acme_show));
    if (unreadFlag) class_addMethod([Screen class], @selector(acme_show), method_getImplementation(old), "v@:");
    method_setImplementation(old, method_getImplementation(hook));
}
@end`)
	assert.Contains(t, kinds(audited(t, p, Options{}).Findings), report.Crash, "source shows that the condition can go either way")
	compiled := audited(t, asCompiled(p), Options{})
	assert.Empty(t, compiled.Findings)
	assert.Contains(t, kinds(compiled.Warnings), report.Crash)
}

func TestASearchIsNotCompleteIfTheCodeOfAHookIsNotThere(t *testing.T) {
	r := audited(t, parsed(t, `@implementation SDK : NSObject
+ (void)load { method_setImplementation(class_getInstanceMethod([UIViewController class], @selector(viewDidAppear:)), makeHook()); }
@end`), Options{})
	assert.Equal(t, report.Partial, r.Coverage)
	assert.Contains(t, r.LeftOut, "the code of the hooks on -viewDidAppear:, which is not there")
}

func TestAFaultOnAClassThatAScanPickedByAnUnknownConditionIsAWarning(t *testing.T) {
	scanning := func(condition string) Report {
		return audited(t, parsed(t, `@implementation Base : NSObject - (void)show {} @end
@implementation Screen : Base @end
static IMP old;
static void hook(id self, SEL cmd) { ((void (*)(id, SEL))old)(self, cmd); }
@implementation SDK : NSObject
+ (void)load {
    unsigned count;
    Class *all = objc_copyClassList(&count);
    for (unsigned i = 0; i < count; i++)
        if (class_getSuperclass(all[i]) == objc_getClass("Base") && `+condition+`) old = method_setImplementation(class_getInstanceMethod(all[i], @selector(show)), (IMP)hook);
}
@end`), Options{})
	}
	assert.Contains(t, kinds(scanning("count > 0").Findings), report.HookLeaks)
	guessed := scanning("wantsHook(all[i])")
	assert.Empty(t, guessed.Findings)
	assert.Contains(t, kinds(guessed.Warnings), report.HookLeaks)
}
