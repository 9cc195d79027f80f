package macho_test

import (
	"archive/zip"
	"bytes"
	stdmacho "debug/macho"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model/macho"
	"github.com/objcspec/objcspec/model/objc4"
)

func TestBadInputNamesItsCause(t *testing.T) {
	const encryptionInfo, dyldInfo, chainedFixups = 0x2c, 0x80000022, 0x80000034
	le := binary.LittleEndian
	changed := func(cpu stdmacho.Cpu, change func(thin)) string {
		s := shopSlice(t, executable, cpu)
		change(s)
		return saved(t, executable, s.bytes)
	}
	modern := func(change func(thin)) string { return changed(stdmacho.CpuArm64, change) }
	old := func(change func(thin)) string { return changed(stdmacho.CpuAmd64, change) }
	firstClass := func(s thin) uint64 { return le.Uint64(s.section("__objc_classlist")) }
	archive := func(more ...zip.FileHeader) string {
		return saved(t, "Shop.ipa", shopAt(t, "Payload/Shop.app").zipped(t, more...))
	}
	bundle := func(info string) string { return files{"A.app/Info.plist": []byte(info)}.save(t, "A.app") }
	// static changes the header of the first section of a static library's first member.
	static := func(change func(header []byte)) string {
		content := staticSlice(t, stdmacho.CpuArm64)
		change(content[bytes.Index(content, []byte("__text\x00")):])
		return saved(t, "libA.a", content)
	}
	packed := shopAt(t, "Payload/Shop.app").zipped(t)

	for _, c := range []struct{ name, cause string }{
		{modern(func(s thin) { s.command(encryptionInfo)[16] = 1 }), "it is encrypted"},
		{modern(func(s thin) { s.bytes[12] = 10 }), "only debug symbols"},
		{modern(func(s thin) { s.bytes[12] = 4 }), "of type 4"},
		{modern(func(s thin) { s.bytes[27] |= 0x80 }), "shared cache"},
		{modern(func(s thin) { le.PutUint32(s.bytes[le.Uint32(s.command(chainedFixups)[8:])+16:], 1<<31) }), "count more entries"},
		{old(func(s thin) { s.command(dyldInfo)[0] = 0x7f }), "nothing for dyld to bind"},
		{old(func(s thin) { copy(s.bytes[le.Uint32(s.command(dyldInfo)[16:]):], "\xc0\xff\xff\xff\xff\x7f\x00") }), "times as large as the file"},
		{old(func(s thin) { s.bytes[le.Uint32(s.command(dyldInfo)[16:])] = 0xd0 }), "threaded binds"},
		{old(func(s thin) { le.PutUint64(s.section("__objc_classlist"), 1<<40) }), "where there is nothing"},
		{old(func(s thin) { le.PutUint64(s.at(firstClass(s)+8), firstClass(s)) }), "Cart inherits from itself"},
		{saved(t, "libA.a", []byte("!<arch>\n")), "without members"},
		{saved(t, "libA.a", []byte("!<thin>\n")), "thin archive"},
		{saved(t, "libA.a", []byte("!<arch>\n"+arHeader("a.o", 4)+"\x7fELF")), "without Mach-O files"},
		{saved(t, "libA.a", []byte("!<arch>\n"+arHeader("a.o", 9))), "cut off"},
		{saved(t, "libA.a", []byte("!<arch>\n"+arHeader("a.o", -60))), "no member's header at byte 8"},
		{saved(t, "libA.a", []byte("!<arch>\n"+arHeader("#1/99", 0))), `name, "#1/99", leads nowhere`},
		{saved(t, "libA.a", []byte("!<arch>\n"+arHeader("/7", 0))), `name, "/7", leads nowhere`},
		{saved(t, "libA.a", []byte("!<arch>\n"+strings.Repeat(arHeader("a.o", 0), macho.MaxMembers+1))), "past the limit of 100000"},
		{static(func(header []byte) { le.PutUint32(header[48:], 1<<30) }), "member Analytics.o: the file is cut off"},
		{static(func(header []byte) { le.PutUint64(header[40:], 1<<62); clear(header[48:52]) }), "more than the limit of 2 GiB"},
		{saved(t, "A.class", []byte("\xca\xfe\xba\xbe\x00\x00\x00\x41")), "no Mach-O file"},
		{saved(t, "libA.dylib", nil), "no Mach-O file"},
		{saved(t, "Shop.ipa", packed[:len(packed)/2]), "archive is cut off"},
		{saved(t, "Shop.ipa", []byte("<html>")), "does not begin as a zip file"},
		{archive(zip.FileHeader{Name: "Payload/../../x"}), `"Payload/../../x" leaves the archive's folder`},
		{archive(zip.FileHeader{Name: "/x"}), "leaves the archive's folder"},
		{archive(zip.FileHeader{Name: `..\x`}), "leaves the archive's folder"},
		{archive(zip.FileHeader{Name: `C:\x`}), "leaves the archive's folder"},
		{archive(zip.FileHeader{Name: "x", Flags: 1}), "has a password"},
		{archive(zip.FileHeader{Name: "x", UncompressedSize64: macho.MaxArchiveSize}), "past the limit of 8 GiB"},
		{saved(t, "A.ipa", files{}.zipped(t, zip.FileHeader{Name: "A.app/A", UncompressedSize64: macho.MaxPackedSize + 1})), "past the limit of 1 GiB"},
		{saved(t, "A.ipa", files{}.zipped(t, zip.FileHeader{Name: "A.app/A", UncompressedSize64: 9})), "cut off or damaged"},
		{archive(zip.FileHeader{Name: "Payload/Other.app/Other"}), "several products (Other.app, Shop.app)"},
		{t.TempDir(), "holds no .app"},
		{files{"A.app.dSYM/x": nil}.save(t, "A.app.dSYM"), "only debug symbols"},
		{files{"A.xcframework/Info.plist": nil}.save(t, "A.xcframework"), "holds no library"},
		{bundle(`{CFBundleExecutable = B;}`), `its binary, "B", is not there`},
		{bundle(`{CFBundleExecutable = "../B";}`), "leaves the bundle"},
		{bundle("bplist00 and no more"), "no property list"},
		{bundle(string(make([]byte, macho.MaxPlistSize+1))), "past the limit of 1 MiB"},
	} {
		assert.True(t, macho.Recognizes(c.name), c.cause)
		_, err := macho.Read(c.name, alone)
		assert.ErrorContains(t, err, c.cause)
		assert.ErrorContains(t, err, c.name)
	}
}

func arHeader(name string, size int) string { return fmt.Sprintf("%-48s%-10d`\n", name, size) }

func TestAbsentArchitectureIsNamed(t *testing.T) {
	_, err := macho.Read(shopArchive, macho.Options{Arch: "armv7"})
	assert.ErrorContains(t, err, "Shop: it has no code for armv7, only for x86_64, arm64")
	mixed := files{executable: shopFile(t, executable), framework: shopSlice(t, framework, stdmacho.CpuAmd64).bytes}
	_, err = macho.Read(mixed.save(t, executable), macho.Options{})
	assert.ErrorContains(t, err, "Analytics: it has no code for arm64, only for x86_64")
}

func TestEveryCutIsNoticed(t *testing.T) {
	for _, whole := range [][]byte{shopFile(t, executable), shopSlice(t, executable, stdmacho.CpuArm64).bytes, shopSlice(t, executable, stdmacho.CpuAmd64).bytes, staticSlice(t, stdmacho.CpuArm64)} {
		name := saved(t, executable, whole)
		for size := len(whole) - 1; size >= 4; size -= 1 + size/16 {
			require.NoError(t, os.Truncate(name, int64(size)))
			_, err := macho.Read(name, alone)
			// An archive that ends with its table of contents looks empty.
			require.Regexp(t, "cut off|without members", err, "%d of %d bytes", size, len(whole))
		}
	}
}

// FuzzRead lays a patch over a sample, since a binary is mostly padding. The
// position counts only the bytes that are not zero.
func FuzzRead(f *testing.F) {
	samples := [][]byte{
		shopSlice(f, executable, stdmacho.CpuArm64).bytes, shopSlice(f, executable, stdmacho.CpuAmd64).bytes,
		shopSlice(f, framework, stdmacho.CpuArm64).bytes, shopFile(f, framework), shopAt(f, "Payload/Shop.app").zipped(f),
		staticSlice(f, stdmacho.CpuArm64), staticSlice(f, stdmacho.CpuAmd64),
	}
	positions := make([][]int, len(samples))
	for i, sample := range samples {
		for at, b := range sample {
			if b != 0 {
				positions[i] = append(positions[i], at)
			}
		}
		for at := 0; at < len(positions[i]); at += 97 {
			f.Add(uint8(i), uint16(at), []byte{0xff, byte(at)})
		}
	}
	name := filepath.Join(f.TempDir(), executable)
	f.Fuzz(func(t *testing.T, sample uint8, position uint16, patch []byte) {
		i := int(sample) % len(samples)
		content := bytes.Clone(samples[i])
		copy(content[positions[i][int(position)%len(positions[i])]:], patch)
		require.NoError(t, os.WriteFile(name, content, 0o666))
		options := alone
		options.Deferred = position%2 == 1
		if app, err := macho.Read(name, options); err != nil {
			require.ErrorContains(t, err, name)
			require.NotContains(t, err.Error(), "runtime error")
		} else if _, err := objc4.Run(t.Context(), app.Program); err != nil {
			require.ErrorIs(t, err, objc4.ErrLimit)
		}
	})
}
