package model

// FileOr names the file that Line and Column are in: a header, or else the given file, which holds the code.
func (p Pos) FileOr(file string) string {
	if p.Header != nil {
		return *p.Header
	}
	return file
}
