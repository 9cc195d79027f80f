package arm64

import "strings"

// appendInlined appends an instruction, or the outlined code that it calls.
func (img *image) appendInlined(list []instruction, in instruction, depth int) []instruction {
	const maxDepth = 3
	if in.flow != calls && in.flow != jumps || in.indirect || depth == maxDepth {
		return append(list, in)
	}
	outlined := img.outlinedAt(in.target)
	if outlined == nil || !img.spend(len(outlined)) {
		return append(list, in)
	}
	for _, inner := range outlined {
		inner.place = in.place
		if in.flow == calls && inner.flow == returns {
			inner.word, inner.flow = nop, goesOn
		} else if in.flow == calls && inner.flow == jumps {
			inner.flow = calls
		}
		list = img.appendInlined(list, inner, depth+1)
	}
	return list
}

// outlinedAt gives the code at an address if the compiler or the linker may have
// moved it out of a function. Such code follows no calling convention. Without a
// symbol, any short function with no branch is taken for it, which does no harm.
func (img *image) outlinedAt(start uint64) []instruction {
	code, seen := img.outlined[start]
	if !seen {
		code = img.readOutlined(start)
		img.outlined[start] = code
	}
	return code
}

func (img *image) readOutlined(start uint64) []instruction {
	const maxLength = 48
	name := img.symbolAt(start)
	isMade := name == "" || strings.Contains(name, "OUTLINED_FUNCTION") || strings.Contains(name, ".cold.") || strings.HasPrefix(name, selectorStub)
	isMade = isMade || isSwiftSymbol(name) && strings.HasSuffix(name, "Ma")
	if !isMade || img.Imports[start] != "" {
		return nil
	}
	var code []instruction
	end := img.functionEnd(start)
	for pc := start; pc < end && len(code) < maxLength; pc += instructionSize {
		in := img.instructionAt(pc)
		code = append(code, in)
		switch {
		case in.flow == returns, in.flow == jumps && (in.indirect || in.target < start || in.target >= end):
			return code
		case in.flow != goesOn && in.flow != calls:
			return nil
		}
	}
	return nil
}
