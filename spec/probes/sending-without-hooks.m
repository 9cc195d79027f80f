#import "sending.h"

static void install(Class cls, SEL sel) {}
