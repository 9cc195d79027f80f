package arm64_test

import (
	"fmt"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/macho/internal/arm64"
)

func ExampleRecover() {
	code := string(bytesOf(
		0xb4000040, // cbz x0, the ret
		0x17fffffe, // b   the stub before the function
		0xd65f03c0, // ret
	))
	image := &arm64.Image{
		Sections: []arm64.Section{{Name: "__text", Address: 0x4000, Size: 12, Code: true, Data: func() string { return code }}},
		Imports:  map[uint64]string{0x3ffc: "_objc_msgSend$start"},
		Pointer:  func(uint64) arm64.Pointer { return arm64.Pointer{} },
	}
	class := model.Class("Tracker", model.Root, model.Load.Does())
	load := arm64.Entry{Address: 0x4000, File: new(model.File), Def: &class, Method: &class.Methods[0], IsVoid: true}

	same := func(name string) string { return name }
	arm64.Recover([]*arm64.Binary{{Image: image, Entries: []arm64.Entry{load}}}, arm64.Options{Identifier: same, Selector: same, Class: same})
	fmt.Printf("%#v\n", class.Methods[0])
	// Output:
	// + (void)load {
	//     if (!self) { return; }
	//     [self start];
	// }
}
