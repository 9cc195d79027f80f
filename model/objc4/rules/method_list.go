package rules

// methodList holds a class's entries. It is no rule, but only a container.
type methodList struct {
	front  *Method
	length int
	// index has the front entry for each selector, once the list is long.
	index map[string]*Method
}

func (l *methodList) find(sel string) *Method {
	if l.index != nil {
		return l.index[sel]
	}
	m := l.front
	for m != nil && m.Sel != sel {
		m = m.next
	}
	return m
}

func (l *methodList) push(m *Method) {
	const short = 16
	m.next, l.front = l.front, m
	l.length++
	if l.index != nil {
		l.index[m.Sel] = m
	} else if l.length > short {
		l.index = map[string]*Method{}
		for ; m != nil; m = m.next {
			if l.index[m.Sel] == nil {
				l.index[m.Sel] = m
			}
		}
	}
}
