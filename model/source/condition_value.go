package source

import (
	"strconv"
	"strings"
)

// integer is a value in an #if, which computes in the widest types.
type integer struct {
	bits     uint64
	unsigned bool
}

func boolean(holds bool) integer {
	if holds {
		return integer{bits: 1}
	}
	return integer{}
}

// calculator evaluates the line of an #if, once it has only numbers and operators.
type calculator struct {
	tokens []token
	depth  int
	// unused counts the open operands whose value does not matter, in which dividing by zero is no fault.
	unused int
	failed bool
}

func conditionHolds(tokens []token) (holds, understood bool) {
	c := calculator{tokens: tokens}
	value := c.sequence()
	understood = !c.failed && len(c.tokens) == 0
	return understood && value.bits != 0, understood
}

func (c *calculator) accept(text string) bool {
	found := !c.failed && len(c.tokens) > 0 && c.tokens[0].text == text
	if found {
		c.tokens = c.tokens[1:]
	}
	return found
}

func (c *calculator) expect(text string) { c.failed = !c.accept(text) }

func (c *calculator) unless(isUnused bool, read func() integer) integer {
	c.unused += int(boolean(isUnused).bits)
	c.depth++
	c.failed = c.failed || c.depth > MaxNesting
	value := read()
	c.depth--
	c.unused -= int(boolean(isUnused).bits)
	return value
}

func (c *calculator) sequence() integer {
	value := c.choice()
	for c.accept(",") {
		value = c.choice()
	}
	return value
}

func (c *calculator) choice() integer {
	condition := c.binary(1)
	if !c.accept("?") {
		return condition
	}
	yes := c.unless(condition.bits == 0, c.sequence)
	c.expect(":")
	no := c.unless(condition.bits != 0, c.choice)
	if condition.bits == 0 {
		yes.bits = no.bits
	}
	return integer{yes.bits, yes.unsigned || no.unsigned}
}

var conditionPrecedence = map[string]int{
	"||": 1, "&&": 2, "|": 3, "^": 4, "&": 5, "==": 6, "!=": 6, "<": 7, ">": 7, "<=": 7, ">=": 7, "<<": 8, ">>": 8, "+": 9, "-": 9, "*": 10, "/": 10, "%": 10,
}

func (c *calculator) binary(lowest int) integer {
	left := c.unary()
	for !c.failed && len(c.tokens) > 0 && conditionPrecedence[c.tokens[0].text] >= lowest {
		op := c.tokens[0].text
		c.tokens = c.tokens[1:]
		isSettled := op == "||" && left.bits != 0 || op == "&&" && left.bits == 0
		left = c.apply(op, left, c.unless(isSettled, func() integer { return c.binary(conditionPrecedence[op] + 1) }))
	}
	return left
}

func (c *calculator) apply(op string, a, b integer) integer {
	unsigned := a.unsigned || b.unsigned
	x, y := a.bits, b.bits
	less := func(x, y uint64) bool { return unsigned && x < y || !unsigned && int64(x) < int64(y) }
	switch op {
	case "||":
		return boolean(x != 0 || y != 0)
	case "&&":
		return boolean(x != 0 && y != 0)
	case "==", "!=":
		return boolean((x == y) == (op == "=="))
	case "<", ">=":
		return boolean(less(x, y) == (op == "<"))
	case ">", "<=":
		return boolean(less(y, x) == (op == ">"))
	case "<<":
		return integer{x << y, a.unsigned}
	case ">>":
		if a.unsigned {
			return integer{x >> y, true}
		}
		return integer{bits: uint64(int64(x) >> y)}
	case "/", "%":
		if y == 0 {
			c.failed = c.failed || c.unused == 0
			return integer{0, unsigned}
		}
		quotient := uint64(int64(x) / int64(y))
		if unsigned {
			quotient = x / y
		}
		if op == "%" {
			return integer{x - quotient*y, unsigned}
		}
		return integer{quotient, unsigned}
	}
	return integer{map[string]uint64{"|": x | y, "^": x ^ y, "&": x & y, "+": x + y, "-": x - y, "*": x * y}[op], unsigned}
}

func (c *calculator) unary() integer {
	if c.failed = c.failed || len(c.tokens) == 0; c.failed {
		return integer{}
	}
	t := c.tokens[0]
	c.tokens = c.tokens[1:]
	switch t.text {
	case "(":
		value := c.unless(false, c.sequence)
		c.expect(")")
		return value
	case "+":
		return c.unless(false, c.unary)
	case "!":
		return boolean(c.unless(false, c.unary).bits == 0)
	case "-":
		value := c.unless(false, c.unary)
		return integer{-value.bits, value.unsigned}
	case "~":
		value := c.unless(false, c.unary)
		return integer{^value.bits, value.unsigned}
	}
	if t.kind == character {
		r, _, _, err := strconv.UnquoteChar(strings.Replace(t.text[1:], `\0'`, `\000'`, 1), '\'')
		c.failed = err != nil
		return integer{bits: uint64(r)}
	}
	digits := strings.TrimRight(t.text, "uUlL")
	bits, err := strconv.ParseUint(digits, 0, 64)
	c.failed = err != nil
	return integer{bits, strings.ContainsAny(t.text[len(digits):], "uU") || int64(bits) < 0}
}
