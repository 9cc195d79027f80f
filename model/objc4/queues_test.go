package objc4_test

import (
	"context"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
)

// outcome is what a trace logged, and its last line if the program died.
func outcome(trace model.Trace) string {
	lines := trace.Logs()
	if trace.Died() {
		lines = append(lines, trace[len(trace)-1].String())
	}
	return strings.Join(lines, "|")
}

// inApp runs loose statements, which stand for code in an app.
func inApp(t *testing.T, text string) string { return outcome(run(t, parse(t, text))) }

// outcomes runs every schedule.
func outcomes(t *testing.T, text string) []string {
	p, seen := parse(t, text), map[string]bool{}
	for pending := [][]int{nil}; len(pending) > 0; {
		given, asked := pending[len(pending)-1], 0
		pending = pending[:len(pending)-1]
		process, err := objc4.Launch(context.Background(), p, objc4.Options{BranchesOnly: true, Schedule: func(_ bool, ready []string, _ int) int {
			if asked++; asked <= len(given) {
				return given[asked-1]
			}
			for other := 1; other < len(ready); other++ {
				pending = append(pending, append(append(slices.Clone(given), make([]int, asked-1-len(given))...), other))
			}
			return 0
		}})
		require.NoError(t, err)
		seen[outcome(process.Log().Trace)] = true
	}
	return slices.Sorted(maps.Keys(seen))
}

const queues = `
#define SAY(x) NSLog(@#x)
#define MAIN dispatch_get_main_queue()
#define GLOBAL dispatch_get_global_queue(0, 0)
#define AFTER(s) dispatch_time(DISPATCH_TIME_NOW, (int64_t)(s * NSEC_PER_SEC))
dispatch_queue_t serial = dispatch_queue_create("s", DISPATCH_QUEUE_SERIAL);
dispatch_queue_t wide = dispatch_queue_create("w", DISPATCH_QUEUE_CONCURRENT);
[NSObject class];
`

func TestQueuesUnderThePlainSchedule(t *testing.T) {
	const ownQueue = "crash: dispatch_sync called on queue already owned by current thread"
	for code, want := range map[string]string{
		`SAY(1); dispatch_async(serial, ^{ SAY(2); }); dispatch_sync(serial, ^{ SAY(3); }); dispatch_apply(2, serial, ^(size_t i) { SAY(4); });`: "1|2|3|4|4",
		`dispatch_async(MAIN, ^{ SAY(2); dispatch_async(MAIN, ^{ SAY(4); }); }); dispatch_async(MAIN, ^{ SAY(3); }); SAY(1);`:                    "1|2|3|4",
		`SAY(1); dispatch_sync(MAIN, ^{ SAY(2); });`:                                                                                                      "1|" + ownQueue,
		`dispatch_sync(serial, ^{ dispatch_sync(serial, ^{ SAY(1); }); });`:                                                                               ownQueue,
		`dispatch_sync(wide, ^{ dispatch_sync(wide, ^{ SAY(1); }); });`:                                                                                   "1",
		`dispatch_sync(wide, ^{ dispatch_barrier_sync(wide, ^{ SAY(1); }); });`:                                                                           "deadlock",
		`dispatch_set_target_queue(serial, MAIN); dispatch_async(serial, ^{ NSLog(@"%d", [NSThread isMainThread]); });`:                                   "1",
		`dispatch_sync(serial, ^{ NSLog(@"%d", pthread_main_np()); }); dispatch_async(serial, ^{ NSLog(@"%d", pthread_main_np()); });`:                    "1|0",
		`dispatch_async(GLOBAL, ^{ dispatch_sync(MAIN, ^{ NSLog(@"%d", [NSThread isMainThread]); }); SAY(2); });`:                                         "1|2",
		`dispatch_after(AFTER(2), MAIN, ^{ SAY(3); }); dispatch_after(AFTER(0.5), GLOBAL, ^{ SAY(1); }); dispatch_async(serial, ^{ sleep(1); SAY(2); });`: "1|2|3",
		`dispatch_suspend(serial); dispatch_async(serial, ^{ SAY(2); }); sleep(1); SAY(1); dispatch_resume(serial);`:                                      "1|2",
		`static int k; dispatch_queue_set_specific(serial, &k, &k, NULL); dispatch_sync(serial, ^{ NSLog(@"%d %s", dispatch_get_specific(&k) == &k,
			dispatch_queue_get_label(DISPATCH_CURRENT_QUEUE_LABEL)); }); NSLog(@"%d", dispatch_get_specific(&k) == &k);`: "1 s|0",

		`id s = dispatch_semaphore_create(0); dispatch_async(GLOBAL, ^{ SAY(1); dispatch_semaphore_signal(s); }); dispatch_semaphore_wait(s, DISPATCH_TIME_FOREVER); SAY(2);`: "1|2",
		`id s = dispatch_semaphore_create(0); dispatch_async(MAIN, ^{ dispatch_semaphore_signal(s); }); dispatch_semaphore_wait(s, DISPATCH_TIME_FOREVER); SAY(2);`:           "deadlock",
		`id s = dispatch_semaphore_create(0); NSLog(@"%d", dispatch_semaphore_wait(s, AFTER(1)) != 0);`:                                                                       "1",
		`id s = dispatch_semaphore_create(0); dispatch_async(GLOBAL, ^{ dispatch_semaphore_wait(s, DISPATCH_TIME_FOREVER); SAY(2); }); SAY(1);`:                               "1",
		`id s = dispatch_semaphore_create(0); fetch(^{ dispatch_semaphore_signal(s); }); dispatch_semaphore_wait(s, DISPATCH_TIME_FOREVER); SAY(1);`:                          "1",
		`id s = dispatch_semaphore_create(0); fetch(^{}); while (dispatch_semaphore_wait(s, DISPATCH_TIME_NOW)) {} SAY(1);`:                                                   "1",
		`id g = dispatch_group_create(); dispatch_group_async(g, wide, ^{ for (int i = 0; i < 99; i++) usleep(1); SAY(1); }); dispatch_group_wait(g, DISPATCH_TIME_FOREVER);`: "1",
		`id g = dispatch_group_create(); dispatch_group_async(g, wide, ^{ SAY(2); }); dispatch_group_notify(g, MAIN, ^{ SAY(4); }); SAY(1);
			dispatch_group_wait(g, DISPATCH_TIME_FOREVER); SAY(3);`: "1|2|3|4",
		`dispatch_group_leave(dispatch_group_create());`: "crash: unbalanced call to dispatch_group_leave",

		`NSLock *l = [NSLock new]; [l lock]; NSLog(@"%d", [l tryLock]); [l lock];`:                                                                "0|deadlock",
		`NSRecursiveLock *l = [NSRecursiveLock new]; [l lock]; [l lock]; SAY(1);`:                                                                 "1",
		`static os_unfair_lock l; os_unfair_lock_lock(&l); os_unfair_lock_lock(&l);`:                                                              "crash: trying to recursively lock an os_unfair_lock",
		`static pthread_mutex_t m; pthread_mutex_init(&m, NULL); pthread_mutex_lock(&m); pthread_mutex_lock(&m);`:                                 "deadlock",
		`NSCondition *c = [NSCondition new]; [c lock]; dispatch_async(GLOBAL, ^{ [c lock]; SAY(1); [c signal]; [c unlock]; }); [c wait]; SAY(2);`: "1|2",
		`[[NSOperationQueue new] addOperationWithBlock:^{ [[NSOperationQueue mainQueue] addOperationWithBlock:^{ SAY(2); }]; SAY(1); }];`:         "1|2",
		`[[[NSThread alloc] initWithBlock:^{ while (1) sleep(1); }] start]; SAY(1);`:                                                              "1",
	} {
		assert.Equal(t, want, inApp(t, queues+code), code)
	}
}

func TestPerformSelectorFamily(t *testing.T) {
	const class = `@implementation A : NSObject
- (void)say:(id)x { NSLog(@"%@ %d", x, [NSThread isMainThread]); }
- (void)poll { [self performSelector:_cmd withObject:nil afterDelay:1]; }
@end
#define LATER(x) [a performSelector:@selector(say:) withObject:x afterDelay:0]
`
	for code, want := range map[string]string{
		`LATER(@"b"); [a performSelectorOnMainThread:@selector(say:) withObject:@"a" waitUntilDone:YES];`:                           "a 1|b 1",
		`[a performSelectorOnMainThread:@selector(say:) withObject:@"b" waitUntilDone:NO]; SAY(a);`:                                 "a|b 1",
		`[a performSelectorInBackground:@selector(say:) withObject:@"b"]; SAY(a);`:                                                  "a|b 0",
		`NSThread *t = [NSThread new]; [t start]; [a performSelector:@selector(say:) onThread:t withObject:nil waitUntilDone:YES];`: "abort: NSDestinationInvalidException: target thread exited while waiting for the perform",
		`dispatch_async(GLOBAL, ^{ SAY(begin); LATER(@"never"); SAY(end); });`:                                                      "begin|end",
		`dispatch_async(GLOBAL, ^{ LATER(@"a"); [[NSRunLoop currentRunLoop] run]; SAY(b); });`:                                      "a 0|b",
		`LATER(@"never"); [NSObject cancelPreviousPerformRequestsWithTarget:a]; [a poll]; SAY(a);`:                                  "a",
	} {
		assert.Equal(t, want, inApp(t, class+queues+"A *a = [A new];\n"+code), code)
	}
}

func TestEverySchedule(t *testing.T) {
	for code, want := range map[string][]string{
		`dispatch_async(serial, ^{ SAY(1); }); dispatch_async(serial, ^{ SAY(2); });`:             {"1|2"},
		`dispatch_async(wide, ^{ SAY(1); }); SAY(2); dispatch_barrier_async(wide, ^{ SAY(3); });`: {"1|2|3", "2|1|3"},
		`id a = [NSLock new], b = [NSLock new]; dispatch_async(GLOBAL, ^{ [a lock]; [b lock]; [b unlock]; [a unlock]; });
			[b lock]; [a lock]; [a unlock]; [b unlock];`: {"", "deadlock"},
		`static dispatch_once_t once; void (^f)(void) = ^{ dispatch_once(&once, ^{ if (![NSThread isMainThread]) dispatch_sync(MAIN, ^{}); }); };
			dispatch_async(GLOBAL, f); f();`: {"", "deadlock"},
	} {
		assert.Equal(t, want, outcomes(t, queues+code), code)
	}
	assert.Equal(t, []string{"load 1|initialize 0", "load 1|initialize 1"}, outcomes(t, `@implementation A : NSObject
+ (void)load { NSLog(@"load %d", pthread_main_np()); }
+ (void)initialize { NSLog(@"initialize %d", pthread_main_np()); }
@end
dispatch_async(dispatch_get_global_queue(0, 0), ^{ [A class]; }); [A class];`))
}

func TestAMainThatReturnsLeavesTheMainQueueAlone(t *testing.T) {
	assert.Equal(t, "", logs(t, "", `dispatch_async(dispatch_get_main_queue(), ^{ NSLog(@"1"); });`))
	assert.Equal(t, "1", logs(t, "", `dispatch_async(dispatch_get_main_queue(), ^{ NSLog(@"1"); }); dispatch_main(); NSLog(@"2");`))
}

func TestOnceInsideItselfTraps(t *testing.T) {
	assert.Equal(t, "crash: trying to lock recursively", inApp(t, `void f(void) { static dispatch_once_t t; dispatch_once(&t, ^{ f(); }); } int main(void) { f(); }`))
}

func TestDeferredWorkNamesItsCause(t *testing.T) {
	process, err := objc4.Launch(context.Background(), parse(t, `dispatch_async(dispatch_get_global_queue(0, 0), ^{ NSLog(@"1"); });`), objc4.Options{})
	require.NoError(t, err)
	log := process.Log()
	assert.Equal(t, []string{"main", "[worker1] thread", "[worker1]   log 1"}, log.Trace.Lines())
	work := log.Steps[slices.IndexFunc(log.Steps, func(s model.Step) bool { return s.Name == model.DeferredWork })]
	assert.Equal(t, []string{"worker1", "dispatch_async"}, []string{work.Thread, log.Steps[work.Cause].Name})
}

func TestAScheduleIsFoundForWorkers(t *testing.T) {
	p := parse(t, `dispatch_async(dispatch_get_global_queue(0, 0), ^{ NSLog(@"1"); }); NSLog(@"2");`)
	trace, err := model.ParseTrace([]string{"main", "[worker1] thread", "[worker1]   log 1", "  log 2"})
	require.NoError(t, err)
	scheduled, found, err := objc4.FindSchedule(context.Background(), p, trace)
	require.NoError(t, err)
	assert.True(t, found)
	assert.Equal(t, "1|2", outcome(run(t, scheduled)))
}

func TestGrowthEndsInAMessage(t *testing.T) {
	for _, code := range []string{
		`NSMutableArray *a = [NSMutableArray new]; id s = @"1"; for (int i = 0; i < 15; i++) s = [s stringByAppendingString:s];
			while (1) [a addObject:[s stringByAppendingString:s]];`,
		`for (;;) [NSThread detachNewThreadWithBlock:^{}];`,
	} {
		_, err := objc4.Run(context.Background(), parse(t, code))
		assert.ErrorIs(t, err, objc4.ErrLimit, code)
	}
}
