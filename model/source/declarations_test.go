package source_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objcspec/objcspec/model"
)

// The answers are those of clang 19, on objc4.
func TestAClassHasTheMetadataThatClangWrites(t *testing.T) {
	p, _ := read(t, `@protocol P @optional @property (copy) NSString *o; @end
		@interface A : NSObject <P>
		@property (nonatomic, strong, readonly) NSString *a;
		@property (weak) id<P> c;
		@property (getter=isD, setter=put:) BOOL d;
		@property (readonly) id h;
		@property Class k;
		@end
		@interface A () @property (nonatomic) double z; @property (readwrite) id h; @end
		@interface A (More) <NSCopying> @property int more; @end
		@implementation A { struct { int i; id __unsafe_unretained o; } s; }
		- (void)m:(NSError **)e s:(const char *)s b:(void (^)(int))b f:(float)f {}
		@end
		@implementation A (More) @dynamic more; @end`)
	class, category := p.Images[0].Files[0].Defs[0], p.Images[0].Files[0].Defs[1]
	var properties, ivars []string
	for _, listed := range append(class.PropertyList, category.PropertyList...) {
		properties = append(properties, listed.Name+" "+listed.Attributes)
	}
	for _, ivar := range class.Ivars {
		ivars = append(ivars, ivar.Name+" "+string(ivar.Encoding))
	}
	assert.Equal(t, []string{
		"z Td,N,V_z", "h T@,&,V_h", `a T@"NSString",R,N,V_a`, `c T@"<P>",W,V_c`, "d TB,GisD,Sput:,V_d", "k T#,&,V_k", `o T@"NSString",?,C`, "more Ti,D",
	}, properties)
	assert.Equal(t, []string{`s {?="i"i"o"@}`, "_d B", `_a @"NSString"`, `_c @"<P>"`, "_h @", "_k #", "_z d"}, ivars)
	assert.Equal(t, model.Signature("v@:^@r*@?f"), class.Methods[0].Signature)
	assert.Equal(t, [][]string{{"P"}, {"NSCopying"}}, [][]string{class.Protocols, category.Protocols})
}

func TestSourceIsARCUnlessItUsesWhatARCForbids(t *testing.T) {
	for body, want := range map[string]model.Memory{
		`id a = [NSObject new];`:                        model.ARC,
		`id release; [a take:release]; a.retain = YES;`: model.ARC,
		`[[NSObject new] autorelease];`:                 model.Manual,
		`NSLog(@"%lu", a.retainCount);`:                 model.Manual,
		`[NSAutoreleasePool new];`:                      model.Manual,
	} {
		p, _ := read(t, "int main(void) { "+body+" }")
		assert.Equal(t, want, p.Images[0].Files[0].Memory, body)
	}
}

func TestAttributesAndQualifiersChangeWhatRuns(t *testing.T) {
	const class = `@interface A : NSObject @property id block; @property int n; @end
		@implementation A - (void)dealloc { NSLog(@"dealloc"); } @end `
	checkLogs(t, []logCase{
		{"weakify", class + `@implementation A (Keep) - (void)keep { @weakify(self); self.block = ^{ @strongify(self); self.n++; }; } @end
			int main(void) { [[A new] keep]; NSLog(@"end"); }`, "dealloc|end"},
		{"a cycle", class + `@implementation A (Keep) - (void)keep { self.block = ^{ _n++; }; } @end
			int main(void) { [[A new] keep]; NSLog(@"end"); }`, "end"},
		{"an out parameter", class + `static void make(id *made) { *made = [A new]; }
			int main(void) { @autoreleasepool { id a; make(&a); a = nil; NSLog(@"in"); } NSLog(@"out"); }`, "in|dealloc|out"},
		{"bridging casts", class + `int main(void) { void *p = (__bridge_retained void *)[A new]; NSLog(@"held"); (void)(__bridge_transfer id)p; }`, "held|dealloc"},
		{"__block after the name", `int main(void) { int n __block = 1; ^{ n = 2; }(); NSLog(@"%d", n); }`, "2"},
		{"priorities", `__attribute__((constructor(100 + 200))) static void c(void) { NSLog(@"c"); }
			__attribute__((constructor((102)))) static void b(void) { NSLog(@"b"); }
			__attribute__((constructor(0))) static void a(void) { NSLog(@"a"); }`, "a|b|c"},
		{"a property of the system's", `@interface V : UIViewController @property (nonatomic, copy) NSString *title; @end @implementation V @end
			int main(void) { NSLog(@"%d", class_getInstanceMethod([V class], @selector(title)) == class_getInstanceMethod([UIViewController class], @selector(title))); }`, "1"},
		{"structs of the SDK", `int main(void) { CGRect r = CGRectMake(1, 2, 3, 4.5), s = r; s.size.height *= 2;
			NSLog(@"%g %g %lu %d", r.size.height, s.size.height, NSMaxRange(NSMakeRange(2, 3)), ABS(MIN(-4, 2))); }`, "4.5 9 5 4"},
		{"@available", `int main(void) { if (@available(macOS 14, iOS 17.2, *)) NSLog(@"new"); }`, "new"},
	})
}
