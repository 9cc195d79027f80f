package source_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/source"
)

var snippetCases = []logCase{
	{"no imports, no interface and no main", `@implementation A + (void)load { NSLog(@"%s", __func__); } @end`, "+[A load]"},
	{"statements without main", `@implementation A - (void)run { NSLog(@"run"); } @end
		A *a = [[A alloc] init];
		[a run];
		[a run]`, "run|run"},
	{"a superclass that is not shown", `@implementation Son : Father
		- (id)init { if (self = [super init]) NSLog(@"%@ %@ %@", [self class], [super class], [self superclass]); return self; }
		@end [Son new];`, "Son Son Father"},
	{"a message to super with no interface", `@implementation Son - (void)eat { [super eat]; NSLog(@"a"); } @end [[Son new] eat];`, "a"},
	{"a subclass with no implementation", `@interface B : A @end @implementation A + (void)initialize { NSLog(@"%@", self); } @end [B class];`, "A|B"},
	{"properties and variables with no interface", `@implementation A - (void)run { self.name = @"a"; _n = 2; NSLog(@"%@ %d", _name, _n); } @end [[A new] run];`, "a 2"},
	{"definitions after their use", `int main() { class_addMethod([A class], @selector(run), (IMP)hook, "v@:"); [[A new] run]; }
		@implementation A - (void)show { NSLog(@"%d", count); } @end
		@interface A : NSObject { int count; } @end
		void hook(id self, SEL _cmd) { [self show]; }`, "0"},
	{"no @end", `@implementation A + (void)load { NSLog(@"a"); } @implementation B + (void)load { NSLog(@"b"); }`, "a|b"},
	{"methods alone", `@property NSString *name;
		- (void)viewDidLoad { [super viewDidLoad]; self.name = @"a"; [self show]; }
		- (void)show { NSLog(@"%@", _name); }`, "a"},
	{"any language", "// 父类 \"\n/* 親クラス ' */\u3000@implementation\u00a0A\u200b\n+ (void)load { NSLog(@\"加载 %@\", @“読み込み”)； }\n@end", "加载 読み込み"},
	{"a hook on a class of the system", `@implementation UIViewController (Tracking)
		+ (void)load { method_exchangeImplementations(class_getInstanceMethod(self, @selector(viewWillAppear:)), class_getInstanceMethod(self, @selector(my_viewWillAppear:))); }
		- (void)my_viewWillAppear:(BOOL)animated { [self my_viewWillAppear:animated]; NSLog(@"%@", [self class]); }
		@end
		[[UITableViewController new] viewWillAppear:YES];`, "UITableViewController"},
	{"Xcode's template", `@interface AppDelegate : UIResponder <UIApplicationDelegate> @end
		@implementation AppDelegate
		- (BOOL)application:(UIApplication *)application didFinishLaunchingWithOptions:(NSDictionary *)options { NSLog(@"launched"); return YES; }
		@end
		@implementation ViewController - (void)viewDidLoad { [super viewDidLoad]; NSLog(@"loaded"); } @end
		int main(int argc, char *argv[]) { @autoreleasepool { NSLog(@"main"); return UIApplicationMain(argc, argv, nil, NSStringFromClass([AppDelegate class])); } }`, "main|launched|loaded"},
	{"the template without main", `@implementation AppDelegate
		- (BOOL)application:(id)application didFinishLaunchingWithOptions:(id)options { [[ViewController new] viewDidLoad]; return YES; }
		@end
		@implementation ViewController - (void)viewDidLoad { NSLog(@"loaded"); } @end`, "loaded"},
}

func TestSnippets(t *testing.T) { checkLogs(t, snippetCases) }

func TestLabelsAndOutputAroundASnippetAreOpaque(t *testing.T) {
	p, _ := read(t, `Person.m
@implementation Person
+ (void)load { NSLog(@"a"); }
@end
调用：
[Person new];
打印结果：
2020-01-01 10:00:00.123 Demo[1:2] a
+[Person load]
`)
	assert.Equal(t, "a", logs(t, p))
	assert.Equal(t, []string{"Person.m", "调用：", "打印结果：", "2020-01-01 10:00:00.123 Demo[1:2] a", "+[Person load]"}, opaqueIn(p))
}

func TestWhatIsAssumedGetsANote(t *testing.T) {
	for text, note := range map[string]string{
		"@implementation A @end":              "t.m:1:17: A has no @interface, so its superclass is taken to be NSObject",
		"@implementation A : Base @end":       "used but not defined, so taken to be the system's: Base",
		"+ (void)load {}":                     "t.m:1:1: this is in no @implementation, so it is put into a class named Snippet",
		"@implementation AppDelegate @end":    "there is no main, so UIApplicationMain is called with AppDelegate",
		"@implementation ViewController @end": "it is shown as a storyboard would show it",
		"int main() {}\n[NSObject new];":      "t.m:2:1: the statements outside any function are not run",
		"// empty":                            "nothing to run",
		"#error no\n":                         "t.m:1:1: the compiler would stop at #error no",
		"#if 1 +\n#endif":                     "t.m:1:2: #if 1 + is not understood",
		"@implementation A:NSObject -(void)a{} -(void)a{} @end": "t.m:1:39: -[A a] is defined again",
	} {
		_, notes := read(t, text)
		assert.Contains(t, notes, note)
	}
}

func TestDidYouMean(t *testing.T) {
	const person = "@interface Person : NSObject { int _count; } - (void)speak; @end\nvoid helper(void);\n"
	for text, note := range map[string]string{
		"[Persn new];":  "t.m:3:2: Persn is not declared; did you mean Person?",
		"[Perosn new];": "Perosn is not declared; did you mean Person?",
		"@interface B : person_ @end @interface C : PErson @end":              "PErson is not declared; did you mean Person?",
		"@implementation Persons (More) @end":                                 "did you mean Person?",
		"@interface B : NSObjet @end":                                         "did you mean NSObject?",
		`NSlog(@"a");`:                                                        "did you mean NSLog?",
		"int main() { method_exchangeImplementation(0, 0); }":                 "did you mean method_exchangeImplementations?",
		"int main() { id first; [frist self]; }":                              "did you mean first?",
		"@implementation Person - (void)speak { _cont = 1; } @end":            "did you mean _count?",
		"#import \"Other.h\"\n[Persn new];":                                   "Persn is not declared; did you mean Person?",
		"@implementation Perosn @end":                                         "t.m:3:17: Perosn has no @interface; did you mean Person?",
		"[Person2 new];":                                                      "did you mean Person?",
		"[person new];":                                                       "did you mean Person?",
		"int main() { helpr(); }":                                             "did you mean helper?",
		"[[Person new] spek];":                                                "no class declares spek; did you mean speak?",
		"[UIViewControler new];":                                              "did you mean UIViewController?",
		"SEL s = @selector(viewWillApear:);":                                  "did you mean viewWillAppear:?",
		"SEL s = @selector(viewWillAppear:); SEL t = @selector(viewDidload);": "did you mean viewDidLoad?",
	} {
		_, notes := read(t, person+text)
		assert.Contains(t, notes, note)
	}
	_, notes := read(t, "@implementation A : NSObject + (void)load { id radio = [Radio new]; [NSDate date]; [NSData data]; NSLogv(0, 0); } @end")
	assert.NotContains(t, notes, "did you mean")
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const text = "// 注释 \\\nstill a comment\n#define A \\\n @\"a\"\n\nint main() {\n\tNSLog(A);\n\t??\n}"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	gbk, err := simplifiedchinese.GBK.NewEncoder().String(text)
	require.NoError(t, err)
	for _, saved := range []string{text, "\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"), utf16, gbk} {
		var r source.Reader
		read, err := r.ReadFiles(folderWith(t, map[string]string{"t.m": saved}))
		require.NoError(t, err)
		assert.Equal(t, "a", logs(t, read[0].Program))
		assert.Contains(t, notesOf(r), "t.m:8:2: not understood")
	}
}

func TestPlaces(t *testing.T) {
	p, _ := read(t, "#define RUN [self run]\n@implementation A\n/* é */ + (void)load {\n  RUN;\n}\n@end")
	def := p.Images[0].Files[0].Defs[0]
	assert.Equal(t, model.Pos{Line: 2, Column: 17}, def.Pos)
	assert.Equal(t, model.Pos{Line: 3, Column: 9}, def.Methods[0].Pos)
	assert.Equal(t, model.Pos{Line: 4, Column: 3}, def.Methods[0].Body[0].(model.Do).Expr.(model.Message).Pos)
}
