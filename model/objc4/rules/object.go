package rules

// Instance is an object that is no class. The host makes one by embedding a [Header].
type Instance interface {
	Value
	header() *Header
}

// Header is what the runtime keeps in each instance.
type Header struct {
	ISA *Class
}

func (h *Header) header() *Header { return h }
