// Ways in which SDKs write their swizzles, each of which a compiler takes apart.
// A comment that begins "log" gives the next line that the program prints.
#import <Foundation/Foundation.h>

typedef struct { unsigned long state; id __unsafe_unretained *items; unsigned long *mutations; unsigned long extra[5]; } NSFastEnumerationState;
@interface NSArray : NSObject
+ (instancetype)arrayWithObjects:(const id[])objects count:(unsigned long)count;
+ (instancetype)arrayWithObjects:(id)first, ...;
- (unsigned long)countByEnumeratingWithState:(NSFastEnumerationState *)state objects:(id __unsafe_unretained[])buffer count:(unsigned long)count;
@end
@interface NSDictionary : NSObject
+ (instancetype)dictionaryWithObjects:(const id[])objects forKeys:(const id[])keys count:(unsigned long)count;
- (unsigned long)countByEnumeratingWithState:(NSFastEnumerationState *)state objects:(id __unsafe_unretained[])buffer count:(unsigned long)count;
- (id)objectForKeyedSubscript:(id)key;
@end
Method *class_copyMethodList(Class cls, unsigned *count);
void free(void *);
#define APART __attribute__((noinline))

@interface Base : NSObject
@property(nonatomic) NSString *name;
@property(nonatomic) BOOL flag;
@property(copy) void (^callback)(NSString *);
@end
@implementation Base
- (void)one {}
- (void)two {}
+ (NSString *)title { return @"base"; }
@end

@interface Derived : Base
@property(nonatomic, weak) Base *friend;
@end
@implementation Derived
+ (NSString *)title { return [[super title] stringByAppendingString:@" derived"]; }
- (void)a:(id)a b:(id)b width:(double)width c:(id)c d:(id)d e:(id)e f:(id)f g:(id)g h:(id)h { NSLog(@"%@ %@ %@ %@", a, c, g, h); }
@end

@interface Donor : NSObject
@end
@implementation Donor
- (void)given { NSLog(@"given"); }
- (void)sdk_one { NSLog(@"built name"); }
@end

APART void show(SEL sel) { NSLog(@"%s", sel_getName(sel)); }
APART long opaqueNumber(long n) { static volatile long kept; kept = n; return kept; }

APART void stackArray(void) {
    SEL selectors[] = {@selector(one), @selector(two), @selector(three)};
    for (int i = 0; i < opaqueNumber(3); i++) show(selectors[i]);
    // log one
    // log two
    // log three
}

static const struct { const char *name; long number; } table[] = {{"first", 1}, {"second", -2}, {NULL, 0}};
APART void constantTable(void) {
    for (int i = 0; table[i].name; i++) NSLog(@"%s %ld", table[i].name, table[i].number);
    // log first 1
    // log second -2
    const char *names[] = {"a", "b", "c", "d", "e", "f"};
    for (long i = opaqueNumber(5); i > 3; i--) NSLog(@"%s", names[i]);
    // log f
    // log e
}

APART void showAll(SEL *selectors, long count) {
    for (long i = 0; i < count; i++) show(selectors[i]);
}
APART void arrayArgument(void) {
    showAll((SEL[]){@selector(left), @selector(right)}, 2);
    // log left
    // log right
}

APART void collections(void) {
    NSDictionary *pairs = @{@"key": @"value"};
    NSString *last = nil;
    for (NSString *outer in @[@"x", @"skipped", @"y", @"end", @"never"]) {
        if ([outer isEqualToString:@"skipped"]) continue;
        if ([outer isEqualToString:@"end"]) break;
        for (NSString *key in pairs) NSLog(@"%@ %@ %@", outer, key, pairs[key]);
        last = outer;
    }
    // log x key value
    // log y key value
    for (NSString *name in [NSArray arrayWithObjects:last, @"z", nil]) NSLog(@"%@", name);
    // log y
    // log z
}

static IMP imps[2];
APART void sharedVariables(void) {
    __block long count = 5;
    void (^add)(long) = ^(long n) { ^{ count += n; }(); };
    imps[0] = imp_implementationWithBlock(^(id self) { add(2); });
    ((void (*)(id, SEL))imps[0])([Base new], @selector(one));
    NSLog(@"%ld", count);
    // log 7
    for (long i = 0; i < opaqueNumber(2); i++) {
        __block long own;
        imps[i] = imp_implementationWithBlock(^(id self) { NSLog(@"round %ld", own); });
        own = i;
    }
    for (long i = 0; i < 2; i++) ((void (*)(id, SEL))imps[i])([Base new], @selector(one));
    // log round 0
    // log round 1
}

APART void describe(long n) {
    switch (n) {
    case 3: show(@selector(three)); break;
    case 4: NSLog(@"four");
    case 5: NSLog(@"%@", [Base title]); break;
    case 6: [Base new]; break;
    case 7: NSLog(@"seven %ld", opaqueNumber(7)); break;
    case 8: free(0); opaqueNumber(1); break;
    default: NSLog(@"other");
    }
}
APART void switches(void) {
    for (long n = 2; n < opaqueNumber(10); n++) describe(n);
    // log other
    // log three
    // log four
    // log base
    // log base
    // log seven 7
    // log other
}

struct Saved { IMP imp; SEL sel; BOOL isSet; };
static struct Saved saved;
APART void save(struct Saved *into, SEL sel, SEL *previous) { *previous = into->sel; into->sel = sel; into->isSet = YES; }
APART void pointers(void) {
    SEL previous;
    save(&saved, @selector(one), &previous);
    save(&saved, @selector(two), &previous);
    NSLog(@"%s %s %d", sel_getName(previous), sel_getName(saved.sel), saved.isSet);
    // log one two 1
    struct Saved local = {NULL, @selector(left), NO};
    save(&local, @selector(right), &previous);
    NSLog(@"%s %s", sel_getName(previous), sel_getName(local.sel));
    // log left right
}

APART void objects(void) {
    Derived *object = [Derived new];
    Base *other = [[Base alloc] init];
    other.name = @"friend";
    object.friend = other;
    object.flag = YES;
    __weak Derived *weak = object;
    object.callback = ^(NSString *text) { NSLog(@"%@ %@ %d", text, weak.friend.name, weak.flag); };
    object.callback([Derived title]);
    // log base derived friend 1
    [object a:@"a" b:nil width:1.5 c:@"c" d:nil e:nil f:nil g:@"g" h:@"é"];
    // log a c g é
}

APART void methodLists(void) {
    unsigned count = 0;
    Method *methods = class_copyMethodList([Donor class], &count);
    for (unsigned i = 0; i < count; i++) class_addMethod([Derived class], method_getName(methods[i]), method_getImplementation(methods[i]), "v@:");
    free(methods);
    [[Derived new] performSelector:NSSelectorFromString([NSString stringWithFormat:@"sdk_%@", @"one"])];
    // log built name
    [[Derived new] performSelector:NSSelectorFromString([@"giv" stringByAppendingString:@"en"])];
    // log given
}

APART void once(void) {
    static dispatch_once_t token;
    // This is the test that libdispatch's header inlines.
    if (__builtin_expect(token, ~0l) != ~0l) dispatch_once(&token, ^{ NSLog(@"once"); });
    // log once
}

APART void arithmetic(void) {
    long a = opaqueNumber(1), b = opaqueNumber(2);
    for (int i = 0; i < opaqueNumber(3); i++) { long held = a; a = b; b = held; }
    int small = (int)opaqueNumber(-1);
    NSLog(@"%ld %ld %d %d %ld", a, b, small == -1 && a > b, (unsigned)small < 5, a > 1 ? (a << 4 | 3) ^ 5 : b);
    // log 2 1 1 0 38
}

int main(void) {
    stackArray();
    constantTable();
    arrayArgument();
    collections();
    sharedVariables();
    switches();
    pointers();
    objects();
    methodLists();
    once();
    once();
    arithmetic();
    return 0;
}
