package eval

import "github.com/objcspec/objcspec/model"

// readDeferred gives code its body, if that was left for the run to read.
func (rt *Machine) readDeferred(code *Code) {
	number := model.DeferredNumber(code.written.Body)
	if number == 0 {
		return
	}
	read, ok := rt.Program.Deferred.Read(number)
	if !ok {
		return
	}
	written := *code.written
	written.Params, written.Body = read.Params, read.Body
	code.written, rt.Reached = &written, append(rt.Reached, read.Body...)
	if rt.logging() {
		rt.noteEachAssumption(read.Assumptions)
	}
}

// deferredExporter is nil unless deferred code has brought a function or a global of that name.
func (rt *Machine) deferredExporter(name string) *file {
	if rt.Program.Deferred == nil {
		return nil
	}
	image, made := rt.Program.Deferred.Exporter(name)
	if made == nil {
		return nil
	}
	for _, v := range made.Variables {
		rt.Reached = append(rt.Reached, model.Do{Expr: v.Value})
	}
	rt.exporters[name] = []*file{{File: made, image: rt.images[image], index: model.None}}
	return rt.exporters[name][0]
}
