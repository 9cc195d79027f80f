package native

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/source"
)

func TestAnAbortIsTheProgramsOwnWhateverTheCacheRemembered(t *testing.T) {
	read, err := source.Read("main.m", strings.NewReader(`@implementation A : NSObject + (BOOL)resolveInstanceMethod:(SEL)sel { return NO; } @end
		int main(void) { Class a = [A class]; class_respondsToSelector(a, @selector(x)); class_respondsToSelector(a, @selector(x)); abort(); }`))
	require.NoError(t, err)
	const asked = "  +[A resolveInstanceMethod:] A"
	for _, lines := range [][]string{{"main", asked}, {"main", asked, asked}} {
		trace, err := model.ParseTrace(lines)
		require.NoError(t, err)
		whole, own := ownDeath(t.Context(), read[0].Program, trace)
		assert.True(t, own, lines)
		assert.Len(t, whole, len(lines)+1)
	}
}
