package main

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objcspec/objcspec/props/internal/suite"
)

// hookOn swizzles -[UIViewController viewDidLoad] in a category with a prefix.
func hookOn(prefix string) string {
	return fmt.Sprintf(`#import <UIKit/UIKit.h>
@implementation UIViewController (%[1]s)
+ (void)load { method_exchangeImplementations(class_getInstanceMethod(self, @selector(viewDidLoad)), class_getInstanceMethod(self, @selector(%[1]s_viewDidLoad))); }
- (void)%[1]s_viewDidLoad { [self %[1]s_viewDidLoad]; }
@end`, prefix)
}

func TestPodsOfBothKindsAreReadTogether(t *testing.T) {
	library := suite.Read(t, "model/macho/testdata/libAnalytics.a")
	t.Chdir(t.TempDir())
	saveHere(t, "App/main.m", "int main() {}")
	saveHere(t, "Pods/Acme/Acme.m", hookOn("acme"))
	saveHere(t, "Pods/Beacon/Beacon.m", hookOn("beacon"))
	saveHere(t, "Pods/Analytics/libAnalytics.a", library)
	saveHere(t, "Pods/Maps/Maps.framework/Maps", "version https://example.invalid/lfs\n")

	hooks := invoke(t, "hooks", ".")
	assert.Regexp(t, `Acme\.m:4 of Acme`, hooks.out)
	assert.Regexp(t, `Beacon\.m:4 of Beacon`, hooks.out)
	assert.Contains(t, hooks.err, "libAnalytics.a")
	assert.NotContains(t, hooks.out, "0 of them shared")

	audit := invoke(t, "audit", ".")
	assert.Contains(t, audit.out, "with the pods Acme, Analytics, Beacon and Maps")
	assert.Contains(t, audit.out, "this binary is left out, as Pods/Maps/Maps.framework")
	assert.NotContains(t, invoke(t, "audit", "-exclude", "Maps", ".").out, "this binary is left out")
	assert.Contains(t, invoke(t, "run", "Pods/Acme/Acme.m", "Pods/Analytics/libAnalytics.a").out, "+[UIViewController(acme) load]")
}

func TestSeveralTargetsAreSeveralPrograms(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"One", "Two"} {
		saveHere(t, name+".podspec", "Pod::Spec.new { |s| s.source_files = '"+name+"' }")
		saveHere(t, name+"/Same.m", `@implementation Same : NSObject + (void)load { NSLog(@"`+name+`"); } @end`)
	}
	audit := invoke(t, "audit", ".")
	assert.Equal(t, exitClean, audit.status, audit.out)
	assert.Contains(t, audit.out, "the pod One of One.podspec and the pod Two of Two.podspec")
	assert.Contains(t, invoke(t, "run", ".").err, "it builds the programs One and Two; choose one with -target")
	assert.Equal(t, result{out: "Two\n", err: "read: the pod Two of Two.podspec, without One/ and the pod One\n"}, invoke(t, "run", "-log", "-target", "Two", "."))
}

func TestNamesOfFilesStayText(t *testing.T) {
	const name = "sdk/\x1b[2J"
	t.Chdir(t.TempDir())
	saveHere(t, name+".m", hookOn("acme")+"\n??")
	saveHere(t, name+".swift", "class_addMethod()")
	saveHere(t, name+"Tests/T.m", "")
	saveHere(t, name+".c", "{")
	for _, args := range [][]string{{"run", "sdk"}, {"audit", "sdk"}, {"hooks", "sdk"}, {"run", name + ".c"}} {
		got := invoke(t, args...)
		assert.Contains(t, got.out+got.err, "[2J", args)
		assert.NotContains(t, got.out+got.err, "\x1b", args)
	}
}

func TestAnInterruptEndsTheWaitForInput(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	stdin, typist := io.Pipe()
	defer typist.Close()
	go func() {
		_, _ = io.WriteString(typist, "int main")
		interrupt()
	}()
	var errors strings.Builder
	assert.Equal(t, exitBadInput, execute(ctx, []string{"objcspec", "audit", "-"}, stdin, io.Discard, &errors))
	assert.Contains(t, errors.String(), "interrupted while the input was read")
}
