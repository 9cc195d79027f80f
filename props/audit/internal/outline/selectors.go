package outline

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// Fallbacks are the selectors that are sent about a message which has no method.
var Fallbacks = model.FallbackSelectors

// RuntimeSelectors are those that may be sent to any class, although no code names them.
var RuntimeSelectors = append([]string{model.Initialize.Name}, Fallbacks...)

// IsResolver reports whether a method of that name supplies others on demand.
func IsResolver(sel string) bool { return slices.Contains(model.ResolverSelectors, sel) }
