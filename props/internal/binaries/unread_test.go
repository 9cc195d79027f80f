package binaries

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho"
	"github.com/objcspec/objcspec/model/objc4"
)

func TestARunSaysWhatWasNotReadOfAnObjectFile(t *testing.T) {
	w := newWorkshop(t, iPhone)
	w.compileWithFoundation(`#import <Foundation/Foundation.h>
		void *class_getProperty(Class, const char *);
		@interface A : NSObject @property int n; @end
		@implementation A
		+ (void)load { NSLog(@"%lx", (long)class_getProperty(self, "n")); @try { @throw self; } @catch (id e) {} }
		@end`, "-Os")
	process, err := objc4.Launch(t.Context(), read(t, w.path("code.o"), macho.Options{}).Program, objc4.Options{})
	require.NoError(t, err)
	assert.Equal(t, []string{"?"}, process.Log().Trace.Logs())
	assert.True(t, slices.ContainsFunc(process.Log().Steps, func(s model.Step) bool { return s.Guess != nil && s.Guess.Name == "nothing-catches" }))
}
