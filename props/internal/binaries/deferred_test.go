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

// traceAndGuesses has the lines of a launch, and then the names of its guesses in alphabetical order.
func traceAndGuesses(t testing.TB, p model.Program) []string {
	process, err := objc4.Launch(t.Context(), p, objc4.Options{})
	require.NotNil(t, process, "%v", err)
	var guesses []string
	for _, s := range process.Log().Steps {
		if s.Guess != nil {
			guesses = append(guesses, s.Guess.Name)
		}
	}
	slices.Sort(guesses)
	return slices.Concat(process.Log().Trace.Lines(), slices.Compact(guesses))
}

// runsAlikeDeferred reads a binary in both ways. The second run finds the code that the first has read.
func runsAlikeDeferred(t testing.TB, name string, o macho.Options) []string {
	want := traceAndGuesses(t, read(t, name, o).Program)
	o.Deferred = true
	deferred := read(t, name, o).Program
	for range 2 {
		assert.Equal(t, want, traceAndGuesses(t, deferred), name)
	}
	return want
}

type countedReads struct {
	model.Deferred
	count int
}

func (c *countedReads) Read(number int) (model.DeferredCode, bool) {
	c.count++
	return c.Deferred.Read(number)
}

func TestDeferredCodeIsReadOnlyWhenItRuns(t *testing.T) {
	w := newWorkshop(t, iPhone)
	w.compileWithFoundation(`#import <Foundation/Foundation.h>
		int never;
		static void rare(void) { NSLog(@"rare"); }
		static void usual(void) { NSLog(@"usual"); }
		@implementation Tracker : NSObject
		+ (void)load { (never ? rare : usual)(); if (never) [self start]; }
		+ (void)start { rare(); }
		@end`, "-O0")
	p := read(t, w.path("code.o"), macho.Options{Deferred: true}).Program
	reads := &countedReads{Deferred: p.Deferred}
	p.Deferred = reads
	trace, err := objc4.Run(t.Context(), p)
	require.NoError(t, err)
	assert.Equal(t, []string{"usual"}, trace.Logs())
	assert.Equal(t, 2, reads.count)
}

func TestDeferredCodeMeetsTheSameSystem(t *testing.T) {
	w := newWorkshop(t, iPhone)
	w.compileWithFoundation(`#import <Foundation/Foundation.h>
		int never;
		Method *class_copyMethodList(Class, unsigned *);
		@interface UIView : NSObject - (void)layOutQuietly; @end
		@interface UIViewController : NSObject @end
		@implementation Panel : UIView
		- (void)layOutQuietly { [super layOutQuietly]; }
		@end
		@implementation UIView (Kit)
		+ (void)load {
			NSLog(@"private %d, made up %d", NSClassFromString(@"UIPrivateThing") != nil, NSClassFromString(@"AcmeThing") != nil);
			NSLog(@"other SDK %d", [UIView instancesRespondToSelector:NSSelectorFromString(@"acme_installed")]);
			[[UIView new] layOutQuietly];
			if (never) [[Panel new] layOutQuietly];
			unsigned count;
			Method *methods = class_copyMethodList([UIViewController class], &count);
			for (unsigned i = 0; i + 1 < count; i++)
				if (method_getName(methods[i]) == @selector(viewDidLoad)) NSLog(@"listed");
		}
		@end`, "-O0")
	assert.Subset(t, runsAlikeDeferred(t, w.path("code.o"), macho.Options{}),
		[]string{"  log private 1, made up 0", "  log other SDK 0", "  log listed", "main", "another-sdk-added", "system-has-method"})
}

func TestTheLogNamesTheGuessesOfTheReader(t *testing.T) {
	w := newWorkshop(t, iPhone)
	w.compileWithFoundation(`#import <Foundation/Foundation.h>
		void report(int);
		__attribute__((objc_root_class)) @interface Base @end
		@implementation Base + (void)load { report(1); } @end`, "-Os")
	assert.Equal(t, []string{"+[Base load] Base", "main", "argument-count", "binary-root-class", "objc-flag", "unknown-code"},
		runsAlikeDeferred(t, w.archive("libKit.a", "darwin", "code.o"), macho.Options{}))
}
