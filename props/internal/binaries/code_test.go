package binaries

import (
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/props/internal/suite"
)

// compileWithFoundation makes code.o of a source that may import the recordings' headers.
func (w workshop) compileWithFoundation(source, flags string) {
	w.write("code.m", source)
	args := []string{"-target", w.triple, "-w", "-c", "-I" + suite.Path(w, "model/recordings/testdata/include"), "code.m"}
	w.run("clang-19", append(args, strings.Fields(flags)...)...)
}

var expectedLog = regexp.MustCompile(`// (log .*)`)

func TestPatternsOfRealCodeReadBack(t *testing.T) {
	source := suite.Read(t, "props/internal/binaries/testdata/patterns.m")
	var want []string
	for _, match := range expectedLog.FindAllStringSubmatch(source, -1) {
		want = append(want, match[1])
	}
	ways := []string{"-O0 -fobjc-arc", "-O2 -fobjc-weak -fstack-protector-all", "-Oz -fobjc-arc"}
	if suite.Campaign() {
		ways = append(ways, "-O0 -fobjc-weak -fstack-protector-all", "-O1 -fobjc-arc", "-Os -fobjc-arc -fprofile-instr-generate", "-O3 -fobjc-arc",
			"-Os -fobjc-arc -target arm64-apple-ios9", "-Os -fobjc-arc -target arm64e-apple-ios15")
	}
	for _, flags := range ways {
		t.Run(flags, func(t *testing.T) {
			w := newWorkshop(t, iPhone)
			w.compileWithFoundation(source, flags)
			binaries := []string{"code.o"}
			// lld cannot link arm64e, nor counters without their library.
			if !strings.Contains(flags, "arm64e") && !strings.Contains(flags, "profile") {
				w.link("linked", "-fixup_chains code.o")
				w.link("stripped", "-no_fixup_chains code.o")
				w.run("llvm-strip-19", "stripped")
				binaries = append(binaries, "linked", "stripped")
			}
			for _, name := range binaries {
				assert.Equal(t, want, logOf(t, read(t, w.path(name), macho.Options{}).Program), name)
				runsAlikeDeferred(t, w.path(name), macho.Options{})
			}
		})
	}
}

const notKnown = "not known in "

// logOf is what NSLog prints, and a line for each guess and for opaque code.
func logOf(t *testing.T, p model.Program) (lines []string) {
	process, err := objc4.Launch(t.Context(), p, objc4.Options{})
	require.NoError(t, err)
	log := process.Log()
	for _, s := range log.Steps {
		switch {
		case s.Kind == model.StepPrint && s.Line != model.None:
			lines = append(lines, log.Trace[s.Line].String())
		case s.Kind == model.StepOpaque || s.Kind == model.StepBranch:
			lines = append(lines, notKnown+s.In.Name.String()+" "+s.Name)
		}
	}
	return lines
}

func TestAnUnknownConditionPassesAFailureBy(t *testing.T) {
	w := newWorkshop(t, iPhone)
	w.compileWithFoundation(`#import <Foundation/Foundation.h>
		id setting(void);
		@implementation Tracker : NSObject
		+ (void)start {}
		+ (void)load {
			id key = setting();
			if (!key) NSLog(@"%@ has no key", [NSString stringWithFormat:@"%@", [self class]]);
			if (key) [self start];
		}
		@end`, "-O0")
	assert.Equal(t, []string{"+[Tracker load] Tracker", "  +[Tracker start] Tracker", "main"}, launch(t, read(t, w.path("code.o"), macho.Options{})))
}

func TestOnlyWhatMattersIsRecovered(t *testing.T) {
	w := newWorkshop(t, iPhone)
	w.compileWithFoundation(`#import <Foundation/Foundation.h>
		@implementation Tracker : NSObject
		+ (void)load { [self early]; }
		+ (void)early { NSLog(@"early"); }
		+ (void)start { [self install]; }
		+ (void)install { method_exchangeImplementations(class_getClassMethod(self, @selector(early)), class_getClassMethod(self, @selector(hook))); }
		+ (void)hook { [self hook]; }
		+ (void)unrelated { NSLog(@"unrelated"); }
		@end`, "-Os")
	unread := func(o macho.Options) (names []string) {
		for d := range read(t, w.path("code.o"), o).Program.Defs() {
			for _, m := range d.Methods {
				if len(m.Body) > 0 && reflect.TypeOf(m.Body[0]) == reflect.TypeFor[model.Opaque]() {
					names = append(names, m.Sel.Name)
				}
			}
		}
		return names
	}
	assert.Equal(t, []string{"unrelated"}, unread(macho.Options{}))
	assert.Equal(t, []string{"start", "install", "hook", "unrelated"}, unread(macho.Options{LaunchOnly: true}))
}

func TestTheSystemAnswersWhatACompilerHasChecked(t *testing.T) {
	w := newWorkshop(t, iPhone)
	w.compileWithFoundation(`#import <Foundation/Foundation.h>
		@interface NSData : NSObject + (id)data; @end
		@implementation Body : NSObject
		- (id)data { return [NSData data]; }
		- (void)hook { [self hook]; }
		+ (void)load {
			[[self new] performSelector:@selector(data)];
			((void (*)(id, SEL))[self instanceMethodForSelector:@selector(hook)])([NSData new], @selector(hook));
		}
		@end`, "-Os")
	want := []string{"+[Body load] Body", "  -[Body data] Body", "  -[Body hook] NSData", "    unrecognized -[NSData hook]"}
	assert.Equal(t, want, launch(t, read(t, w.path("code.o"), macho.Options{})))
}
