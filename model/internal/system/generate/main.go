// Generate writes the tables of package system from NativeScript's TypeScript
// declarations, which mirror Apple's headers. ../tables/README.md names the sources.
//
//	go run ./model/internal/system/generate -o model/internal/system/tables -ios DIR -ios DIR -macos DIR
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"
)

func main() {
	var ios, macOS []string
	out := flag.String("o", ".", "the folder to write the tables to")
	flag.Func("ios", "a folder of .d.ts files for iOS; may be repeated, the newest first", func(dir string) error { ios = append(ios, dir); return nil })
	flag.Func("macos", "a folder of .d.ts files for macOS", func(dir string) error { macOS = append(macOS, dir); return nil })
	flag.Parse()

	t := newTables()
	for i, dir := range append(ios, macOS...) {
		sdk, err := readSDK(dir)
		if err != nil {
			log.Fatal(err)
		}
		t.add(sdk, i >= len(ios))
	}
	for name, text := range map[string]string{"types.txt": t.typesText(), "methods.txt": t.methodsText()} {
		if err := os.WriteFile(filepath.Join(*out, name), []byte(text), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
