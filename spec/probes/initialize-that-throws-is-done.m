#import "exceptions.h"

@interface ProbeThrower : NSObject
@end
@implementation ProbeThrower
+ (void)initialize {
    step(1);
    @throw [ProbeError new];
}
+ (void)probe_run { step(3); }
@end

@interface ProbeHeir : ProbeThrower
@end
@implementation ProbeHeir
+ (void)initialize { step(2); }
@end

void objcspec_probe(long size) {
    begin();
    @try {
        [ProbeHeir probe_run];
    } @catch (ProbeError *caught) {
        step(4);
    }
    expect(took(14), "an exception from +initialize reaches the sender, and the message is lost");
    [ProbeThrower probe_run];
    expect(took(3), "a +initialize that threw is not sent again");
    [ProbeHeir probe_run];
    expect(took(23), "a subclass that it held up is initialized by its next message");
    end();
}
