#import "exceptions.h"

static void catchFrom(long depth, id error) {
    @try {
        @try {
            throwFrom(depth, error);
        } @catch (ProbeSmallError *caught) {
            step(caught == error ? 1 : 9);
        }
        step(2);
    } @catch (ProbeError *caught) {
        step(3);
    } @catch (ProbeOtherError *caught) {
        step(4);
    }
}

void objcspec_probe(long size) {
    begin();
    catchFrom(size, [ProbeSmallError new]);
    expect(took(12), "the innermost @catch that names the object's class gets it, and the code goes on after that @try");
    catchFrom(size, [ProbeError new]);
    expect(took(3), "a @catch that names a subclass is passed over");
    catchFrom(size, [ProbeOtherError new]);
    expect(took(3), "a @catch that names an ancestor wins over a later one that names the class");
    end();
    @try {
        throwFrom(size, [ProbeError new]);
    } @catch (ProbeSmallError *caught) {
    }
    expect(NO, "an exception that nothing catches ends the program");
}
