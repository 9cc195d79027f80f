package gen

import "github.com/objcspec/objcspec/model/feature"

// Features is a set of things that a program may do.
type Features = feature.Set

// The features that programs have unless [Options.Without] names them.
const (
	Categories       = feature.Categories       // categories of any kind, so swizzle chains too
	RootCategories   = feature.RootCategories   // categories on NSObject
	RootOverrides    = feature.RootOverrides    // overrides of NSObject's +alloc and +class
	Constructors     = feature.Constructors     // constructor functions
	SuperCalls       = feature.SuperCalls       // messages to super
	Guards           = feature.Guards           // tests of self, and dispatch_once
	Lists            = feature.Lists            // list statements
	SendsByHand      = feature.SendsByHand      // +load and +initialize sent by the program
	UnknownSelectors = feature.UnknownSelectors // messages chosen to be unrecognized
	CodeBeforeMain   = feature.CodeBeforeMain   // statements in +loads and constructors
	Swizzles         = feature.Swizzles         // swizzles in any of the six idioms
	Libraries        = feature.Libraries        // images beside the executable
	Plugins          = feature.Plugins          // images that dlopen brings in
	CyclicLinks      = feature.CyclicLinks      // libraries that link each other, and upward links
	WeakLinks        = feature.WeakLinks        // libraries that are missing
	Threads          = feature.Threads          // threads beside the main thread
)

// The features that programs have only if [Options.With] or [Options.Always]
// names them. They are written in free-form Objective-C, with variables,
// conditions and NSLog, which a runtime of your own may not know.
const (
	RuntimeCalls  = feature.RuntimeCalls  // the runtime's own calls, which the other four use too
	FunctionHooks = feature.FunctionHooks // C functions as implementations
	BlockHooks    = feature.BlockHooks    // blocks as implementations
	Subclasses    = feature.Subclasses    // classes made at run time, and object_setClass
	Forwarding    = feature.Forwarding    // resolvers, and the forwarding of unanswered messages
	FreeForm      = feature.FreeForm      // all five

	Lifetimes  = feature.Lifetimes  // ARC, -dealloc, weak references, associations and pools
	Reflection = feature.Reflection // class lists, instance variables, and disposing of classes
	Exceptions = feature.Exceptions // @throw, @try and @synchronized
	Queues     = feature.Queues     // libdispatch's queues, groups and semaphores
	Optional   = feature.Optional   // all nine
)
