package audit

type doubts struct{}

func (d *doubts) settle(*findings) {}
