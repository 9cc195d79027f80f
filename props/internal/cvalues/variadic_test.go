package cvalues

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestVariadicFunctionsAreAsOnGCC(t *testing.T) {
	const text = `#include <stdarg.h>
		struct Pair { int a; double b; };
		static int sumOf(int count, va_list list) { int sum = 0; while (count--) sum += va_arg(list, int); return sum; }
		static int next(va_list *list) { return va_arg(*list, int); }
		static void twice(int count, ...);
		static void early(void) { twice(1, 9); }
		static void twice(int count, ...) {
			va_list first, second;
			va_start(first, count); va_copy(second, first);
			printf("%d", sumOf(count, first)); printf(" %d\n", next(&second));
			va_end(first); va_end(second);
		}
		static void mixed(const char *kinds, ...) {
			va_list list; va_start(list, kinds);
			for (; *kinds; kinds++) switch (*kinds) {
				case 'u': printf("%lu\n", (unsigned long)va_arg(list, unsigned)); break;
				case 'l': printf("%ld\n", va_arg(list, long)); break;
				case 'd': printf("%g\n", va_arg(list, double) / 2); break;
				case 's': puts(va_arg(list, const char *)); break;
				case 'p': *va_arg(list, int *) = 7; break;
				case 'P': printf("%g\n", va_arg(list, struct Pair).b); break;
			}
			va_end(list);
		}
		static void say(const char *format, ...) {
			char buffer[6]; va_list list;
			va_start(list, format); vfprintf(stdout, format, list); va_end(list);
			va_start(list, format); vsnprintf(buffer, sizeof buffer, format, list); va_end(list);
			puts(buffer);
		}
		int main(void) {
			int stored = 0; struct Pair pair = {1, 2.5};
			early(); twice(3, (char)-1, 20, 300);
			mixed("uldspP", -1, -5000000000L, 1.5f, "text", &stored, pair);
			say("%d %s %.1f\n", stored, "words", 0.25);
		}
`
	want := onGCC(t, []string{text})[0]
	p, got := onModel(t, prelude+text)
	assert.Equal(t, want, got)
	_, got = onModel(t, p.Source())
	assert.Equal(t, want, got, "printed as:\n%s", p.Source())
}

func TestVariadicMethodsAndBlocks(t *testing.T) {
	for text, want := range map[string]string{
		`@implementation T : NSObject
		+ (void)a { NSLog(@"a"); } + (void)b { NSLog(@"b"); } + (void)c { NSLog(@"c"); }
		+ (void)rotate:(SEL)first, ... NS_REQUIRES_NIL_TERMINATION {
			va_list list; va_start(list, first);
			for (SEL other; (other = va_arg(list, SEL)); ) method_exchangeImplementations(class_getClassMethod(self, first), class_getClassMethod(self, other));
			va_end(list);
		} @end
		int main(void) { [T rotate:@selector(a), @selector(b), @selector(c), nil]; [T a]; [T b]; [T c]; }`: "c a b",
		`static void say(NSString *format, ...) {
			va_list list; va_start(list, format); NSLogv(format, list); va_end(list);
			va_start(list, format); NSLog(@"<%@>", [[NSString alloc] initWithFormat:format arguments:list]); va_end(list);
			va_start(list, format); @try { [NSException raise:@"E" format:format arguments:list]; } @catch (NSException *e) { NSLog(@"%@", e.reason); }
		}
		int main(void) { say(@"%@-%d%%", @"x", 2); }`: "x-2% <x-2%> x-2%",
		`@implementation T : NSObject + (void)take:(id)first, ... {} @end
		int main(void) {
			method_setImplementation(class_getClassMethod([T class], @selector(take:)), imp_implementationWithBlock(^(id self, id first, ...) {
				va_list list; va_start(list, first); NSLog(@"%@ %@", first, va_arg(list, NSString *));
			}));
			[T take:@"p", @"q"];
		}`: "p q",
		`int main(void) { NSLog(@"%@", [NSString stringWithFormat:@"%@"]); }`: "?",
	} {
		p, got := onModel(t, text)
		assert.Equal(t, want, strings.Join(strings.Fields(got), " "), text)
		_, again := onModel(t, p.Source())
		assert.Equal(t, got, again, "printed as:\n%s", p.Source())
	}
}
