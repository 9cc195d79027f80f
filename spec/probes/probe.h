// What every probe can use. Between begin() and end() a probe runs none of the
// program's code, so a death there is the runtime's fault.
#import <Foundation/Foundation.h>
#import <objc/message.h>
#import <objc/runtime.h>

static void begin(void) { NSLog(@"objcspec: begin"); }
static void end(void) { NSLog(@"objcspec: end"); }
static void expect(BOOL holds, const char *fact) { NSLog(@"objcspec: %s: %s", holds ? "true" : "false", fact); }

// step notes a digit, and took tells whether those since it was last asked are the given ones.
static long steps;
static void step(long digit) { steps = 10 * steps + digit; }
static BOOL took(long digits) {
    long taken = steps;
    steps = 0;
    return taken == digits;
}
