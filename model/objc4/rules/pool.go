package rules

// Pool is a thread's autorelease pools, which are one stack. What is
// autoreleased outside any pool is never released.
type Pool struct{ objects []Value }

// Push opens a pool, and gives its token.
func (p *Pool) Push() int { return len(p.objects) }

// Autorelease hands one reference to the innermost pool.
func (p *Pool) Autorelease(v Value) { p.objects = append(p.objects, v) }

// PopPool releases the newest first. It also takes what a -dealloc adds on the
// way, and the inner pools that an exception has left open.
func (rt *Runtime) PopPool(p *Pool, token int) {
	for len(p.objects) > token {
		newest := p.objects[len(p.objects)-1]
		p.objects = p.objects[:len(p.objects)-1]
		rt.host.Release(newest)
	}
}
