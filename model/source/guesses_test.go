package source_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
)

func TestTheLogMarksWhatTheReaderGuessed(t *testing.T) {
	const class = `@interface A : NSObject - (int)size; @end @implementation A - (int)size { return 1; } @end `
	for text, want := range map[string][]string{
		class + `int main(void) { [[A new] size]; [UIView new]; }`:                     nil,
		class + `void unused(void) { [Acme start]; } int main(void) {}`:                nil,
		`int main(void) { [Acme start]; [Acme stop]; }`:                                {"undeclared-class"},
		`@implementation B - (void)run { _n = 1; } @end int main() { [[B new] run]; }`: {"snippet-superclass", "undeclared-ivar"},
		`+ (void)load {}`: {"snippet-class"},
		`@interface B @end @implementation B - (void)dealloc {} @end`:               {"arc-by-default", "forgotten-superclass"},
		`ACME_INLINE void f(void) {} int main(void) { acme_t n = 1; }`:              {"undeclared-macro", "undeclared-type"},
		class + `int main(void) { id a; @weakify(a); [other() size]; a[other()]; }`: {"weakify", "member-by-name", "subscript-kind"},
		`@interface AppDelegate : NSObject @end @implementation AppDelegate @end`:   {"template-main"},
	} {
		p, _ := read(t, text)
		process, err := objc4.Launch(t.Context(), p, objc4.Options{})
		require.NoError(t, err)
		var marked []string
		for _, s := range process.Log().Steps {
			if s.Kind == model.StepAssumption {
				marked = append(marked, s.Guess.Name)
			}
		}
		assert.Equal(t, want, marked, text)
	}
}
