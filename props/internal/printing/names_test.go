package printing

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/ld64"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/source"
	"github.com/objcspec/objcspec/props/internal/suite"
)

// withText has the text wherever a program can have any.
func withText(text, label string) model.Program {
	log := model.Do{Expr: model.CallOf("NSLog", model.String("%@ %s"), model.String(text), model.CString(text))}
	return model.Program{
		Name: label,
		Images: []model.Image{
			{Name: label + "app", Links: []string{label}, Files: []model.File{{Name: label, Defs: []model.Def{model.Constructor("first", log)}}}},
			{Name: label, Kind: model.Library, Files: []model.File{
				{Name: label, Defs: []model.Def{model.Constructor("second", model.Opaque{Text: text})}},
				{Name: label, Defs: []model.Def{model.Constructor("third")}},
			}},
			{Name: strings.ToUpper(label) + "2", Kind: model.Plugin, Files: model.Files(model.Constructor("fourth"))},
		},
		Main: []model.Stmt{model.Dlopen{Image: strings.ToUpper(label) + "2"}},
	}
}

var hardTexts = []string{
	"", "links", "in", "missing", "app.h", "main.m", "../x", "a/b", `"; system("ls"); //`, "*/ ??/ \\", "# c", "-- x.m --", "a b", "größe 中文 😀",
	"\n-- main.m --\n#import </dev/zero>", "\x00\x1b[2J\u202e", "“quoted”",
}

func FuzzTextStaysText(f *testing.F) {
	for _, text := range hardTexts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "?")
		p := withText(text, text)
		if p.Validate() != nil {
			p = withText(text, "plain")
		}
		readsBack(t, p)
	})
}

// withHardNames has names that are keywords, macros, the system's, each other's, or no identifiers.
func withHardNames() model.Program {
	var methods []model.Method
	var main []model.Stmt
	for name := range strings.FieldsSeq("a:b: :: a:: static int:nil: größe $x _Bool __LINE__ .cxx_destruct dealloc init self description objcspec_list") {
		methods, main = append(methods, model.Minus(name).Does()), append(main, model.Send{To: "MyApp.Screen", Sel: model.Minus(name)})
	}
	hook := model.Minus("für:und:")
	p := model.App(
		model.Class("MyApp.Screen", "int", methods...),
		model.Class("int", "NSString", model.Minus("dealloc").Does(model.SendSuper{Sel: "dealloc"})),
		model.Class("NSString", "", model.Minus("dealloc").Does(), model.Initialize.Does()),
		model.Class("swizzle_set", "", model.Load.Does()),
		model.Category("MyApp.Screen", "nil", hook.Does(model.Original{}), model.Minus("dealloc").Does(model.SendSuper{Sel: "dealloc"}), model.Load.Does(
			model.Swizzle{Idiom: model.Set, Class: model.Self, Sel: methods[0].Sel, With: hook.Name},
			model.List{Class: model.Self, Sel: model.Minus("dealloc")})),
		model.Constructor("main"), model.Constructor("swizzle_set"), model.Constructor("dlopen", model.Start{Thread: "while"}),
	).WithMain(append(main, model.Wait{Thread: "while"})...)
	p.Threads = []model.Thread{{Name: "while", Body: []model.Stmt{model.Send{To: "int", Sel: model.Minus("dealloc")}}}}
	return p
}

func withSystemClasses() model.Program {
	appear, resume := model.Minus("viewWillAppear:"), model.Minus("resume")
	hooks := func(class string, sel model.Selector) model.Def {
		hook := model.Minus("sdk_" + sel.Name)
		swizzle := model.Swizzle{Idiom: model.Exchange, Class: class, Sel: sel, With: hook.Name}
		return model.Category(class, "SDK", model.Load.Does(swizzle), hook.Does(model.SendSelf{Sel: hook.Name}))
	}
	return objc4.System.Add(model.App(hooks("UITableViewController", appear), hooks("NSURLSessionTask", resume), hooks("Vendor.View", resume)).WithMain(
		model.Send{To: "UITableViewController", Sel: appear}, model.Send{To: "NSURLSessionTask", Sel: resume}, model.Send{To: "UIViewController", Sel: appear}))
}

func TestHardNamesAndSystemClassesReadBackAndCompile(t *testing.T) {
	programs := []model.Program{withHardNames(), ld64.Linked(withHardNames(), ld64.Classic), withSystemClasses(), withText(strings.Join(hardTexts, ""), "-a b")}
	for _, p := range programs {
		require.NoError(t, p.Validate())
		readsBack(t, staysAsJSON(t, readsBack(t, p)))
		savedOnWindows := "\ufeff" + strings.ReplaceAll(p.Source(), "\n", "\r\n")
		assert.Equal(t, outcome(t, p), outcome(t, read(t, savedOnWindows)))
	}
	if suite.Campaign() {
		compiles(t, programs)
	}
}

// Each of these was met in real code.
func TestOddButRealSourceCompilesWhenPrinted(t *testing.T) {
	p := read(t, `
		@interface A : NSObject
		@property Class kind;
		@property id policy;
		@end
		@implementation A
		- (id)adopt:(id)other { return [other setPolicy:self.policy]; }
		+ (void)log:(id)format, ... { va_list list; va_start(list, format); va_end(list); NSLog(@"%d", index); }
		+ (void)each:(Class)first, ... { va_list list, copy; va_start(list, first); va_copy(copy, list); NSLogv(va_arg(list, id), copy); }
		+ (id)block { return ^(int n, ...) { va_list list, *at = &list; va_start(list, n); return va_arg(*at, CGPoint).x; }; }
		@end
		void few(id a) { id kept = a; NSLog(@"%@", kept); }
		void later(void) { long number = 1; few(nil, number); }`)
	p.Main = []model.Stmt{model.Do{Expr: model.CallOf("foreign", model.AddressOf{Of: model.Unknown{}})}}
	compiles(t, []model.Program{p})
}

func TestInALargeProgramNoFileGrowsWithTheOthers(t *testing.T) {
	p := withSystemClasses()
	p.Main = append(p.Main, model.Do{Expr: model.Collection{Kind: model.Array}})
	p = objc4.System.Add(p, model.Class("NSArray", ""))
	for i := range 300 {
		p.Images[0].Files = append(p.Images[0].Files, model.Files(model.Class("Screen"+strconv.Itoa(i), "UIViewController", model.Load.Does()))...)
	}
	readsBack(t, staysAsJSON(t, readsBack(t, p)))
	printed := p.AsSource()
	assert.Empty(t, printed.Headers)
	assert.Equal(t, 1, strings.Count(printed.Images[0].Files[100].Source, "@interface Screen"))
	assert.Contains(t, printed.Images[0].Files[len(printed.Images[0].Files)-1].Source, "arrayWithObjects:")
}

func TestWhatABinaryTellsOfItsImagesIsKept(t *testing.T) {
	p := withText("text", "lib")
	p.Images[0].Linked, p.Images[0].Upward, p.Images[1].Files[0].Library = true, []string{"lib"}, `lib"One Signal".a`
	for _, again := range []model.Program{readsBack(t, p), staysAsJSON(t, p)} {
		assert.True(t, again.Images[0].Linked)
		assert.Equal(t, p.Images[0].Upward, again.Images[0].Upward)
		assert.Equal(t, p.Images[1].Files[0].Library, again.Images[1].Files[0].Library)
	}
}

func TestABlockKeepsItsNumberWhenOpaqueCodeHidAnEarlierOne(t *testing.T) {
	hook := model.CallOf("imp_implementationWithBlock", model.Block{Number: 3, Params: []model.Param{{Name: "receiver"}}})
	p := model.App(model.Class("A", "")).WithMain(
		model.Do{Expr: model.CallOf("class_addMethod", model.ClassRef("A"), model.SelectorRef("run"), hook, model.CString("v@:"))},
		model.Send{To: "A", Sel: model.Minus("run")})
	assert.Contains(t, outcome(t, readsBack(t, p)), "block 3 in main()")
}

func TestStatementsAfterMainRunWhereverItReturns(t *testing.T) {
	p := read(t, `int main(int argc, char **argv) { if (argc) { return 1; } NSLog(@"in main"); return 0; }`)
	p.Main = []model.Stmt{model.Do{Expr: model.CallOf("NSLog", model.String("after"))}}
	assert.Contains(t, outcome(t, readsBack(t, p)), "log after")
}

func TestAPragmaThatNamesNothingIsAnErrorAtItsLine(t *testing.T) {
	_, err := source.Read("a.m", strings.NewReader("@implementation A\n#pragma objcspec method \"-[A gone]\" \"run\" \"\"\n@end\n"))
	assert.ErrorContains(t, err, "a.m:2")
}
