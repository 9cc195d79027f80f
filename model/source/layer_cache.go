package source

import (
	"math"
	"slices"
	"sync"
)

// layerCache has what the files of one dialect share, and decides which headers are worth a layer.
type layerCache struct {
	dialect
	headers  *headers
	branches *branches
	assumed  assumptions
	// prefix is read before each file, unless it is nil.
	prefix *textFile
	// macros are the predefined ones, and elsewhere is what all files declare, once that is known.
	macros    *macroTable
	elsewhere declarations

	mutex   sync.Mutex
	entries map[layerKey]*layerEntry
	// sizes has the most tokens that each header has brought into a file.
	sizes map[*textFile]int
}

type layerKey struct {
	header *textFile
	below  *layer
	// macros has a #define or an #undef for each macro of the importer that matters to the header.
	macros string
}

type layerEntry struct {
	// spent counts the tokens that files have read for want of the layer.
	spent int
	tried bool
	layer *layer
}

// Sizes of a layer, in tokens.
const (
	smallestLayer = 200 // less is read as quickly as it is checked
	noLayers      = math.MaxInt
)

func (b *build) newCache(d dialect, as assumptions, elsewhere declarations) *layerCache {
	flags := slices.Concat(d.flags(), as.flags())
	for _, define := range b.reader.Defines {
		flags = append(flags, "-D"+define)
	}
	return &layerCache{
		dialect: d, headers: b.headers, branches: b.branches, assumed: as, prefix: d.prefixFile(), macros: macrosWith(flags), elsewhere: elsewhere,
		entries: map[layerKey]*layerEntry{}, sizes: map[*textFile]int{},
	}
}

// caches returns a function that gives each file the cache of its dialect.
func (b *build) caches(elsewhere declarations) func(*textFile) *layerCache {
	var mutex sync.Mutex
	byDialect := map[dialect]*layerCache{}
	return func(file *textFile) *layerCache {
		d := file.dialect()
		mutex.Lock()
		defer mutex.Unlock()
		if byDialect[d] == nil {
			byDialect[d] = b.newCache(d, b.assumed, elsewhere)
		}
		return byDialect[d]
	}
}

// charge records that a file read some tokens of a header as text. Its size counts the layers in it too.
func (c *layerCache) charge(key layerKey, read, size int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.entries[key] == nil {
		c.entries[key] = &layerEntry{}
	}
	c.entries[key].spent += read
	c.sizes[key.header] = max(c.sizes[key.header], size)
}

func (c *layerCache) size(header *textFile) int {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.sizes[header]
}

// find makes a layer once the text has cost twice as much, so layers that nobody
// takes add little. Until the layer is there, it returns nil.
func (c *layerCache) find(key layerKey) *layer {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	entry := c.entries[key]
	if entry == nil {
		return nil
	}
	if !entry.tried && entry.spent >= 2*c.sizes[key.header] {
		entry.tried = true
		entry.layer = c.precompile(key)
	}
	return entry.layer
}
