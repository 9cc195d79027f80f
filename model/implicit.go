package model

import "slices"

// These are the selectors that reach a class although no code of the program sends them.
var (
	// ResolverSelectors ask a class to supply a method that it lacks.
	ResolverSelectors = []string{"resolveInstanceMethod:", "resolveClassMethod:"}
	// FallbackSelectors are all that are sent about a message which has no method, the resolvers too.
	FallbackSelectors = slices.Concat(ResolverSelectors,
		[]string{"forwardingTargetForSelector:", "methodSignatureForSelector:", "forwardInvocation:", "doesNotRecognizeSelector:"})
	// LifetimeSelectors are sent when references are counted.
	LifetimeSelectors = []string{"retain", "release", "autorelease", "dealloc", "allowsWeakReference", "retainWeakReference", ".cxx_construct", ".cxx_destruct"}
	// RootSelectors are sent by NSObject's own methods, as +new sends alloc and init.
	RootSelectors = []string{"alloc", "allocWithZone:", "init", "class", "self", "description", "copyWithZone:", "mutableCopyWithZone:", "respondsToSelector:"}
	// ImplicitSelectors are all of those, and initialize.
	ImplicitSelectors = slices.Concat([]string{Initialize.Name}, FallbackSelectors, LifetimeSelectors, RootSelectors)
)
