package eval

// beginCall reports whether a call is to be made.
func (rt *Machine) beginCall(*frame) bool { return true }

func (rt *Machine) endCall(f *frame) {
	for _, place := range f.guessedAt {
		rt.Current.openGuesses[place]--
	}
}
