package source_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/source"
)

func ExampleRead() {
	read, err := source.Read("quiz.m", strings.NewReader(`
		@implementation Animal : NSObject
		+ (void)initialize { NSLog(@"%@", self); }
		@end
		@implementation Cat : Animal
		@end
		[Cat new];`))
	if err != nil {
		log.Fatal(err)
	}
	trace, err := objc4.Run(context.Background(), read[0].Program)
	fmt.Println(trace.Logs(), err)
	// Output: [Animal Cat] <nil>
}

func ExampleReader() {
	reader := source.Reader{Defines: []string{"DEBUG"}}
	_, err := reader.Read("Tracker.m", strings.NewReader(`@implementation Tracker : NSObject
#if DEBUG
EXPORT_MODULE()
#endif
@end`))
	fmt.Println(reader.Notes, err)
	// Output: [Tracker.m:3:1: not understood, so opaque: EXPORT_MODULE()] <nil>
}

func ExampleReader_ReadBuilds() {
	reader := source.Reader{Stdin: strings.NewReader(`
		void install(Method a, Method b) {
		#ifdef DEBUG
			method_exchangeImplementations(a, b);
		#endif
		}`)}
	builds, err := reader.ReadBuilds(context.Background(), "-") // or "." for a project
	if err != nil {
		panic(err)
	}
	for _, build := range builds {
		fmt.Printf("%q: %d\n", build.Condition, len(build.Program.Mentions().Swizzles))
	}
	// Output:
	// "": 0
	// "DEBUG is defined": 1
}
