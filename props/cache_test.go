package props_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/source"
	"github.com/objcspec/objcspec/props"
)

func TestSameAsModelLetsTheCacheChoose(t *testing.T) {
	read, err := source.Read("cache.m", strings.NewReader(`
@implementation A
+ (BOOL)resolveInstanceMethod:(SEL)sel { return NO; }
@end
int main(void) {
    class_getInstanceMethod([A class], @selector(one));
    class_getInstanceMethod([A class], @selector(two));
    class_respondsToSelector([A class], @selector(one));
    class_respondsToSelector([A class], @selector(three));
}`))
	require.NoError(t, err)
	for questions, accepted := range map[int]bool{2: false, 3: true, 4: true, 5: false} {
		lines := []string{"main"}
		for range questions {
			lines = append(lines, "  +[A resolveInstanceMethod:] A")
		}
		trace, err := model.ParseTrace(lines)
		require.NoError(t, err)
		violations, err := props.Verify(t.Context(), read[0].Program, trace)
		require.NoError(t, err)
		require.Equal(t, accepted, violations == nil, "%d questions: %v", questions, violations)
	}
}
