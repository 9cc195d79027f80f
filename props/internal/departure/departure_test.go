package departure_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/source"
	"github.com/objcspec/objcspec/props/internal/departure"
)

const program = `
@interface A : NSObject @end
@interface B : A @end
@implementation A + (void)load {} + (void)initialize {} + (void)run {} + (void)hook {} @end
@implementation B + (void)load {} @end
@implementation A (One) + (void)load {} + (void)run {} @end
int main(void) {
    [B run];
    method_exchangeImplementations(class_getClassMethod([A class], @selector(run)), class_getClassMethod([A class], @selector(hook)));
    [A run];
    NSLog(@"done %d", 1);
}`

const (
	loads = "+[A load] A|+[B load] B|+[A(One) load] A|main|"
	first = loads + "  +[A initialize] A|  +[A initialize] B|"
	right = first + "  +[A(One) run] B|  +[A hook] A as run|  log done 1"
)

func find(t *testing.T, lines string, failure departure.Failure) (departure.Departure, bool) {
	read, err := source.Read("a.m", strings.NewReader(program))
	require.NoError(t, err)
	process, err := objc4.Launch(t.Context(), read[0].Program, objc4.Options{})
	require.NoError(t, err)
	trace, err := model.ParseTrace(strings.FieldsFunc(lines, func(r rune) bool { return r == '|' }))
	require.NoError(t, err)
	return departure.Find(read[0].Program, process.Log(), trace, failure)
}

// Users' files of known differences hold these names, so none may change.
func TestEachWayToDepartHasItsName(t *testing.T) {
	_, departs := find(t, right, departure.Failure{})
	require.False(t, departs)
	crashed := departure.Failure{Kind: "the program crashed"}
	for _, c := range []struct {
		name, lines string
		failure     departure.Failure
	}{
		{name: "a class's +load comes before its superclass's", lines: "+[B load] B|+[A load] A"},
		{name: "a category's +load comes before its own class's", lines: "+[A(One) load] A|+[A load] A"},
		{name: "a category's +load comes before a class's +load", lines: "+[A load] A|+[A(One) load] A|+[B load] B"},
		{name: "a class's +load never runs", lines: "+[A load] A|+[A(One) load] A|main"},
		{name: "a class's +load runs again", lines: "+[A load] A|+[A load] A|+[B load] B"},
		{name: "a subclass's +initialize comes before its superclass's", lines: loads + "  +[A initialize] B"},
		{name: "+initialize by inheritance does not come", lines: loads + "  +[A initialize] A|  +[A(One) run] B"},
		{name: "+initialize runs again", lines: first + "  +[A initialize] B|  +[A(One) run] B"},
		{name: "the class's own method answers in place of a category's", lines: first + "  +[A run] B"},
		{name: "another implementation answers, after method_exchangeImplementations", lines: first + "  +[A(One) run] B|  +[A(One) run] A"},
		{name: "a message is unrecognized in main, in place of a method's call", lines: first + "  unrecognized +[B run]"},
		{name: `a value differs where the model logs "done _"`, lines: strings.Replace(right, "done 1", "done 0", 1)},
		{"the program crashed before its first line", "", crashed},
		{"the program crashed in a +load", "+[A load] A|  crash", crashed},
		{"the program crashed in main, in place of a method's call", first + "  crash", crashed},
		{"the program crashed in main", right, crashed},
		{`the program crashed, saying "Could not dispatch message"`, first, departure.Failure{Kind: crashed.Kind, Complaint: "Could not dispatch message run"}},
	} {
		d, departs := find(t, c.lines, c.failure)
		require.True(t, departs, c.name)
		assert.Equal(t, c.name, d.Name())
	}
}

func traceOf(t *testing.T, p model.Program) string {
	trace, err := objc4.Run(t.Context(), p)
	require.NoError(t, err)
	return strings.Join(trace.Lines(), "|")
}

func TestGoingPastADepartureKeepsWhatLiesBehindIt(t *testing.T) {
	d, _ := find(t, first+"  +[A run] B", departure.Failure{})
	p, ok := d.Past(t.Context())
	require.True(t, ok)
	assert.NotContains(t, traceOf(t, p), "run] B")
	assert.Contains(t, traceOf(t, p), "+[A hook] A as run")
}

func TestAProgramWithoutTheModelsLineCannotDepartAlike(t *testing.T) {
	d, _ := find(t, first+"  +[A run] B", departure.Failure{})
	for lines, want := range map[string][2]bool{
		"main|  +[A(One) run] B":  {true, true},
		"main|  +[A(Two) stop] A": {false, true},
		"+[A load] A|main":        {false, true},
	} {
		trace, err := model.ParseTrace(strings.Split(lines, "|"))
		require.NoError(t, err)
		assert.Equal(t, want, [2]bool{d.HasTheLine(trace), d.HasALineLikeIt(trace)}, lines)
	}
	d, _ = find(t, strings.Replace(right, "done 1", "done 0", 1), departure.Failure{})
	assert.True(t, d.HasALineLikeIt(model.Trace{{Kind: model.Logged, Name: "done 7"}}))
	assert.False(t, d.HasALineLikeIt(model.Trace{{Kind: model.Logged, Name: "begun 1"}}))
}

func TestGoingPastACrashOrAFalseFactKeepsTheFactsBehindIt(t *testing.T) {
	read, err := source.Read("probe.m", strings.NewReader(`
		static long count;
		int main(void) {
			objc_getClass("Early");
			NSLog(@"begun");
			objc_getClass("Fatal");
			count = 1;
			NSLog(@"first %d", count);
			NSLog(@"second %d", count);
		}`))
	require.NoError(t, err)
	process, err := objc4.Launch(t.Context(), read[0].Program, objc4.Options{})
	require.NoError(t, err)
	past := func(lines string, failure departure.Failure) model.Program {
		trace, err := model.ParseTrace(strings.Split(lines, "|"))
		require.NoError(t, err)
		d, _ := departure.Find(read[0].Program, process.Log(), trace, failure)
		p, ok := d.Past(t.Context())
		require.True(t, ok)
		return p
	}
	p := past("main|  log begun|  crash", departure.Failure{Kind: "the program crashed"})
	assert.NotContains(t, p.Source(), "Fatal")
	assert.Contains(t, p.Source(), "Early")
	assert.Equal(t, "main|  log begun|  log first 1|  log second 1", traceOf(t, p))
	assert.Equal(t, "main|  log begun|  log second 1", traceOf(t, past("main|  log begun|  log first 0", departure.Failure{})))
}
