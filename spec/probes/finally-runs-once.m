#import "exceptions.h"

enum { byFalling, byReturning, byBreaking, byThrowing, byRethrowing, byReplacing };

static void leave(long way, long depth) {
    for (long round = 0; round < 1; round++) {
        @try {
            if (way == byReturning) return;
            if (way == byBreaking) break;
            if (way == byRethrowing) throwFrom(depth, [ProbeSmallError new]);
            if (way != byFalling) throwFrom(depth, [ProbeError new]);
        } @catch (ProbeSmallError *caught) {
            step(5);
            @throw;
        } @finally {
            step(1);
            if (way == byReplacing) @throw [ProbeOtherError new];
        }
        step(2);
    }
    step(3);
}

static BOOL leaving(long way, long depth, long digits) {
    @try {
        leave(way, depth);
    } @catch (ProbeOtherError *caught) {
        step(6);
    } @catch (id caught) {
        step(4);
    }
    return took(digits);
}

void objcspec_probe(long size) {
    begin();
    expect(leaving(byFalling, size, 123), "@finally runs once when its body ends");
    expect(leaving(byReturning, size, 1), "@finally runs once on a return");
    expect(leaving(byBreaking, size, 13), "@finally runs once on a break");
    expect(leaving(byThrowing, size, 14), "@finally runs once before an outer @catch");
    expect(leaving(byRethrowing, size, 514), "@finally runs once after a @catch that throws again");
    expect(leaving(byReplacing, size, 16), "a throw from @finally replaces the exception that was under way");
    end();
}
