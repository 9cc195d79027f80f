package arm64

import (
	"strings"

	"github.com/objcspec/objcspec/model"
)

const (
	classPrefix     = "_OBJC_CLASS_$_"
	metaclassPrefix = "_OBJC_METACLASS_$_"
)

// classOf names the class or metaclass that v is.
func (r *reader) classOf(v value) (name string, side model.Side, ok bool) {
	switch v.kind {
	case address:
		img := r.imageOf(v)
		if name, ok := img.Classes[uint64(v.n)]; ok {
			return name, model.InstanceSide, true
		}
		name, ok := img.metaclasses[uint64(v.n)]
		return name, model.ClassSide, ok
	case imported:
		if name, ok := strings.CutPrefix(r.text(v), classPrefix); ok {
			return r.Class(name), model.InstanceSide, true
		}
		name, ok := strings.CutPrefix(r.text(v), metaclassPrefix)
		return r.Class(name), model.ClassSide, ok
	}
	return "", 0, false
}

func (img *image) indexClasses() {
	for at, name := range img.Classes {
		img.classValues[name] = img.addressValue(at)
		img.metaclasses[img.Pointer(at).Address] = name
		img.superclasses[name], _, _ = img.classOf(img.pointerAt(at + wordSize))
	}
}

// ivarNames names the instance variables by the address of their offset. It
// leaves out those of a direct subclass of NSObject. Their offsets are fixed, so
// that some code has them as numbers, and all code must agree.
func (img *image) ivarNames() map[uint64]string {
	const readOnlyOffset, ivarsOffset, listHeader, ivarSize, sizeOffset = 32, 48, 8, 32, 28
	if img.ivars != nil {
		return img.ivars
	}
	img.ivars = map[uint64]string{}
	for at, class := range img.Classes {
		list := img.Pointer(img.Pointer(at+readOnlyOffset).Address&^7 + ivarsOffset).Address
		count := min(img.numberAt(list+4, 4), uint64(len(img.from(list)))/ivarSize)
		if img.superclasses[class] == model.Root || !img.spend(int(count)) {
			continue
		}
		for i := range count {
			ivar := list + listHeader + i*ivarSize
			name := img.textAt(img.Pointer(ivar + wordSize).Address)
			name = img.Identifier(class + "_" + strings.TrimPrefix(name, "_"))
			img.ivars[img.Pointer(ivar).Address], img.ivarSizes[name] = name, int64(img.numberAt(ivar+sizeOffset, 4))
		}
	}
	return img.ivars
}
