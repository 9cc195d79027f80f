package eval

import (
	"math"
	"strconv"

	"github.com/objcspec/objcspec/model"
)

// Boxed is an NSNumber. Like a tagged pointer, it is identical to any other of its type and value.
type Boxed struct {
	Type model.Scalar
	model.Numeric
}

// Box is @(v), for a number of the given type or for a C string. Any other value stays as it is.
func Box(v Value, t model.Scalar) Value {
	if u, isUnknown := v.(*Unknown); isUnknown {
		return &Unknown{Settled: true, Truth: true, cause: u.cause}
	}
	if _, isArray := v.(*Variable); isArray {
		if text, known := TextOf(v); known {
			return Text(text)
		}
		return &Unknown{Settled: true, Truth: true}
	}
	n, isNumber := NumericOf(v)
	if !isNumber {
		return v
	}
	n, _ = t.Convert(n, false)
	return Boxed{t, n}
}

// Unbox is -intValue or the like. Machine code and stored programs have plain numbers for their NSNumbers.
func Unbox(v Value, to model.Scalar) Value {
	b, isBoxed := v.(Boxed)
	if _, isNumber := NumericOf(v); isNumber {
		return Converted(v, to)
	}
	if n, ok := to.Convert(b.Numeric, b.Type == model.Uint64); isBoxed && ok {
		return numericValue(n)
	}
	return &Unknown{}
}

// Key is the same for NSNumbers that are equal, whatever their types. Any other value is its own key.
func Key(v Value) Value {
	b, isBoxed := v.(Boxed)
	switch {
	case !isBoxed:
		return v
	case b.IsFloat && b.Float == math.Trunc(b.Float) && math.Abs(b.Float) < math.MaxInt64:
		return Boxed{Numeric: model.Numeric{Int: int64(b.Float)}}
	}
	return Boxed{Numeric: b.Numeric}
}

// String is the number's -description.
func (b Boxed) String() string {
	switch {
	case b.Type == model.Float32:
		return strconv.FormatFloat(b.Float, 'g', 7, 64)
	case b.IsFloat:
		return strconv.FormatFloat(b.Float, 'g', 16, 64)
	case b.Type == model.Uint64:
		return strconv.FormatUint(uint64(b.Int), 10)
	}
	return strconv.FormatInt(b.Int, 10)
}
