package eval

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// adoptTemporary hands one reference to the statement that is running.
func (rt *Machine) adoptTemporary(v Value) Value {
	if countOf(v) != nil {
		rt.Current.temporaries = append(rt.Current.temporaries, v)
	}
	return v
}

// holdTemporarily keeps a value alive to the end of the statement that is running.
func (rt *Machine) holdTemporarily(v Value) Value {
	if countOf(v) != nil {
		retainSilently(v)
	}
	return rt.adoptTemporary(v)
}

// own takes a reference to v: that of a temporary of the statement that is running, or else a new one.
func (rt *Machine) own(v Value) {
	t := rt.Current
	if i := slices.Index(t.temporaries[min(t.statement, len(t.temporaries)):], v); i >= 0 && v != nil {
		t.temporaries[t.statement+i] = nil
	} else {
		retainSilently(v)
	}
}

// releaseTemporaries ends those that were made since mark, the newest first.
func (rt *Machine) releaseTemporaries(mark int) {
	for t := rt.Current; len(t.temporaries) > mark; {
		newest := t.temporaries[len(t.temporaries)-1]
		t.temporaries = t.temporaries[:len(t.temporaries)-1]
		rt.releaseSilently(newest)
	}
}

// endExpression ends the temporaries of a full expression. Manual code gets them autoreleased.
func (rt *Machine) endExpression(mark int, f *frame) {
	if t := rt.Current; f.code.file.memory() == model.Manual && len(t.temporaries) > mark {
		for _, v := range t.temporaries[mark:] {
			rt.Autorelease(v)
		}
		t.temporaries = t.temporaries[:mark]
	}
	rt.releaseTemporaries(mark)
}
