package system_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/internal/system"
)

func ExampleHas() {
	fmt.Println(system.Has("UIScreen", model.Minus("scale")))
	fmt.Println(system.Has("UIScreen", model.Minus("mainScreen")))
	fmt.Println(system.Has("UIScreen", model.Minus("_displayID")))
	// Output:
	// yes
	// no
	// unknown
}

func selector(t *testing.T, text string) model.Selector {
	sel, err := model.ParseSelector(text)
	require.NoError(t, err)
	return sel
}

func TestHasAndOverrides(t *testing.T) {
	const yes, no, unknown = system.Yes, system.No, system.Unknown
	for _, c := range []struct {
		class, sel     string
		has, overrides system.Answer
	}{
		{"UIView", "+setAnimationCurve:", yes, yes},
		{"UIView", "-isHidden", yes, yes},
		{"UIView", "-hidden", unknown, no},
		{"UIButton", "-sendAction:to:forEvent:", yes, no},
		{"UIButton", "-sendActionToForEvent:", unknown, no},
		{"UIControl", "-initWithFrame:", yes, yes},
		{"UITableView", "-setDelegate:", yes, yes},
		{"UITextField", "-setKeyboardType:", yes, yes},
		{"UIViewController", "-dealloc", yes, unknown},
		{"UIViewController", "-respondsToSelector:", yes, no},
		{"UIViewController", "+valueForKey:", yes, no},
		{"UITableViewController", "-tableView:numberOfRowsInSection:", yes, yes},
		{"UITableViewController", "-tableView:didSelectRowAtIndexPath:", unknown, no},
		{"NSURLSession", "+sessionWithConfiguration:delegate:delegateQueue:", yes, yes},
		{"NSURLSession", "-sessionWithConfiguration:delegate:delegateQueue:", no, no},
		{"NSViewController", "-viewWillAppear", yes, yes},
		{"NSObject", "-frobnicate", no, no},
		{"NSObject", "-_frobnicate", unknown, no},
		{"NSObject", "+className", unknown, no},
		{"NSProxy", "-dealloc", yes, yes},
		{"NSProxy", "-valueForKey:", no, no},
		{"__NSArrayM", "-objectAtIndex:", yes, yes},
		{"__NSArrayM", "-lastObject", yes, unknown},
		{"VendorSession", "+shared", unknown, unknown},
	} {
		assert.Equal(t, c.has, system.Has(c.class, selector(t, c.sel)), "has: %v", c)
		assert.Equal(t, c.overrides, system.Overrides(c.class, selector(t, c.sel)), "overrides: %v", c)
	}
}

func TestDeclarationsHaveKinds(t *testing.T) {
	m, _ := system.Lookup("UIButton", model.Minus("pointInside:withEvent:"))
	assert.Equal(t, "UIView", m.Owner)
	assert.Equal(t, system.Bool, m.Result())
	assert.Equal(t, []system.Kind{system.Struct, system.Object}, m.Params())

	getter, _ := system.Lookup("UIView", model.Minus("isHidden"))
	setter, _ := system.Lookup("UIView", model.Minus("setHidden:"))
	assert.True(t, getter.Accessor && setter.Accessor)
	assert.Equal(t, []string{"Hidden", "Hidden"}, []string{getter.Property(), setter.Property()})

	m, _ = system.ProtocolMethod("UITableViewDelegate", model.Minus("scrollViewDidScroll:"))
	assert.Equal(t, []any{"UIScrollViewDelegate", true, true, system.Void}, []any{m.Owner, m.OfProtocol, m.Optional, m.Result()})
	assert.Contains(t, system.Protocols("UIViewController"), "NSCoding")
	assert.True(t, system.Adopts("UITableViewController", "UIScrollViewDelegate"))
	assert.False(t, system.Adopts("UIResponder", "UIApplicationDelegate"))
}

// A binary search finds every line only if the table is sorted as it expects.
func TestEveryClassIsFoundAndHasARoot(t *testing.T) {
	classes := system.Classes()
	assert.Greater(t, len(classes), 5000)
	for _, class := range classes {
		ancestry := slices.Collect(system.Ancestry(class))
		require.NotEmpty(t, ancestry, class)
		assert.Contains(t, []string{model.Root, "NSProxy"}, ancestry[len(ancestry)-1], class)
	}
	for _, name := range system.Selectors() {
		assert.True(t, system.KnowsSelector(name), name)
	}
	assert.False(t, system.Knows(""))
	assert.False(t, system.Knows("<NSCoding>"))
}

func TestMacOSHasItsOwnSuperclasses(t *testing.T) {
	assert.Contains(t, added(t, model.App(model.Class("A", "WKWebView"))), "WKWebView:UIView")
	assert.Contains(t, added(t, model.App(model.Class("A", "WKWebView"), model.Class("B", "NSWindow"))), "WKWebView:NSView")
}

func BenchmarkHas(b *testing.B) {
	for b.Loop() {
		system.Has("UIButton", model.Minus("setDelegate:"))
	}
}
