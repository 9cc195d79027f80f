package guess

// These are about what the runtime does in some way, and promises in none.
var (
	CacheForgets = row("cache-forgets", "The method cache has dropped a failed lookup once another selector has entered it, so the resolver is asked again.")
)
