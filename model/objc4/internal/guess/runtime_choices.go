package guess

// These are about what the runtime does in some way, and promises in none.
var (
	CacheForgets     = row("cache-forgets", "The method cache has dropped a failed lookup once another selector has entered it, so the resolver is asked again.")
	AssociationOrder = row("association-order", "An object's associated objects are released in the order in which they were set.")
	ScanOrder        = row("scan-order", "A list of classes is in the order of their loading, and has of the system's only those that the program names.")
	ScannedImage     = row("scanned-image", "A scan of an image whose path is not known is a scan of the caller's own image.")
	ARCRetains       = row("arc-retains", "ARC sends -retain and -release at each store and at the end of each scope, and the optimizer drops none.")
	FreedMemory      = row("freed-memory", "An object or a class that has been freed still answers, although its memory may have been used again.")
)
