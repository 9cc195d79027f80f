package native

import (
	"crypto/sha256"
	"sync"
)

// Cache keeps object files in memory, so that a file which shrinking left alone
// is not compiled again. The zero value is ready, and toolchains may share one.
type Cache struct {
	mu      sync.Mutex
	objects map[cacheKey][]byte
	size    int
}

const cacheSize = 64 << 20

// cacheKey is the checksum of a step's recipe.
type cacheKey [sha256.Size]byte

func (c *Cache) get(key cacheKey) []byte {
	if c == nil {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.objects[key]
}

// put starts afresh when the cache is full.
func (c *Cache) put(key cacheKey, object []byte) {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.objects == nil || c.size > cacheSize {
		c.objects, c.size = map[cacheKey][]byte{}, 0
	}
	c.objects[key], c.size = object, c.size+len(object)
}
