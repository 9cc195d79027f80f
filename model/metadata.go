package model

// Ivar is an instance variable.
type Ivar struct {
	Name      string
	Type      Type
	Ownership Ownership
	// Encoding is what ivar_getTypeEncoding gives, with the class of an object: `@"NSString"`.
	Encoding Encoding
}

// ListedProperty is a property as the runtime lists it, whoever writes its accessors.
type ListedProperty struct {
	Side Side
	Name string
	// Attributes is what property_getAttributes gives: `T@"NSString",C,N,V_name`.
	Attributes string
}

// Protocol is a @protocol. Each file that uses one has its own copy, and the runtime keeps the first.
type Protocol struct {
	Name       string
	Inherits   []string
	Methods    []ProtocolMethod
	Properties []ListedProperty
}

// ProtocolMethod is a method that a protocol declares, or an accessor of one of its properties.
type ProtocolMethod struct {
	Sel       Selector
	Optional  bool
	Signature Signature
}
