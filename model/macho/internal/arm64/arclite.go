package arm64

import (
	"strings"

	"github.com/objcspec/objcspec/model"
)

// Until Xcode 14.3, libarclite was linked into every image that ran on old systems. Its
// +load patches their runtime and Core Data, and does nothing on any system since iOS 11.

// skipARCLite gives that +load an empty body, and notes where the library's code lies.
func (img *image) skipARCLite() {
	const largest = 64 << 10
	for _, m := range img.methods {
		if m.Method == nil || m.Method.Sel != model.Load || !strings.HasPrefix(m.Def.Class, "__ARCLite__") {
			continue
		}
		m.requested = true
		m.keep(model.DeferredCode{Assumptions: assumed{arcliteGuess}.about(m.Address)})
		// The library is one object file, which begins with the +load and reaches as far as what that names.
		img.arcLite = extent{m.Address, int64(img.functionEnd(m.Address) - m.Address)}
		var pages [32]uint64
		for pc := m.Address; img.isARCLite(pc); pc += instructionSize {
			in := img.instructionAt(pc)
			switch w := in.word; {
			case w.isAddress():
				pages[w.rd()], in.target = w.address(pc), w.address(pc)*uint64(1-w.bits(31, 31))
			case w.is(0xffc00000, 0x91000000): // add
				in.target = pages[w.rn()] + uint64(w.bits(21, 10))
			}
			if in.target-m.Address < largest && img.sectionName(in.target) == "__text" && img.beginsFunction(in.target) {
				img.arcLite.size = max(img.arcLite.size, int64(min(img.functionEnd(in.target)-m.Address, largest)))
			}
		}
	}
}

func (img *image) isARCLite(pc uint64) bool { return pc-img.arcLite.start < uint64(img.arcLite.size) }
