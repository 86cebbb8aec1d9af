package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type (
	mem = operand.Mem

	// lanes is four float64, in a register or in memory.
	lanes = operand.Op

	// vectors is four 3D vectors, by axis.
	vectors [3]lanes
)

// emitter writes instructions as expressions: each method returns a new register with its result.
// Only the last operand may be in memory.
type emitter struct{ *build.Context }

func (e emitter) begin(name, signature string) {
	e.Function(name)
	e.Attributes(attr.NOSPLIT)
	e.SignatureExpr(signature)
}

func (e emitter) end() {
	e.VZEROUPPER()
	e.RET()
}

func (e emitter) param(name string) reg.GPVirtual {
	r := e.GP64()
	e.Load(e.Param(name), r)
	return r
}

// slice returns the address and the length of a slice parameter.
func (e emitter) slice(name string) (base, length reg.GPVirtual) {
	base, length = e.GP64(), e.GP64()
	e.Load(e.Param(name).Base(), base)
	e.Load(e.Param(name).Len(), length)
	return base, length
}

// repeat emits body, which runs until left has been counted down by step. left must start above 0.
func (e emitter) repeat(left reg.Register, step uint8, body func()) {
	e.Label("again")
	body()
	e.SUBQ(operand.U8(step), left)
	e.JG(operand.LabelRef("again"))
}

// apply emits an instruction whose operands are in Intel's order, which Go's assembler reverses.
func (e emitter) apply(instruction func(...operand.Op), a, b lanes) lanes {
	result := e.YMM()
	instruction(b, a, result)
	return result
}

// integer is apply for the instructions that avo gives a fixed number of operands.
func (e emitter) integer(instruction func(b, a, result operand.Op), a, b lanes) lanes {
	result := e.YMM()
	instruction(b, a, result)
	return result
}

func (e emitter) add(a, b lanes) lanes { return e.apply(e.VADDPD, a, b) }
func (e emitter) sub(a, b lanes) lanes { return e.apply(e.VSUBPD, a, b) }
func (e emitter) mul(a, b lanes) lanes { return e.apply(e.VMULPD, a, b) }
func (e emitter) div(a, b lanes) lanes { return e.apply(e.VDIVPD, a, b) }
func (e emitter) and(a, b lanes) lanes { return e.apply(e.VANDPD, a, b) }
func (e emitter) or(a, b lanes) lanes  { return e.apply(e.VORPD, a, b) }

// unless returns b, with zero in the lanes where mask is set.
func (e emitter) unless(mask, b lanes) lanes { return e.apply(e.VANDNPD, mask, b) }

func (e emitter) sqrt(a lanes) lanes {
	result := e.YMM()
	e.VSQRTPD(a, result)
	return result
}

// The predicates of VCMPPD that are false for NaN, as Go's are.
const atMost, atLeast, above = 0x12, 0x1D, 0x1E

func (e emitter) compare(a lanes, predicate uint8, b lanes) lanes {
	result := e.YMM()
	e.VCMPPD(operand.U8(predicate), b, a, result)
	return result
}

// choose returns yes in the lanes where mask is set, and no in the others.
func (e emitter) choose(mask, yes, no lanes) lanes {
	result := e.YMM()
	e.VBLENDVPD(mask, yes, no, result)
	return result
}

func (e emitter) zero() lanes {
	result := e.YMM()
	e.VXORPD(result, result, result)
	return result
}

func (e emitter) load(from mem) lanes {
	result := e.YMM()
	e.VMOVUPD(from, result)
	return result
}

// spread returns one number in all four lanes.
func (e emitter) spread(from operand.Op) lanes {
	result := e.YMM()
	e.VBROADCASTSD(from, result)
	return result
}

func (e emitter) constant(name string, value float64) mem {
	return e.ConstData(name, operand.F64(value))
}

func byAxis(f func(axis int) lanes) vectors { return vectors{f(0), f(1), f(2)} }

func (e emitter) dot(a, b vectors) lanes {
	return e.add(e.add(e.mul(a[0], b[0]), e.mul(a[1], b[1])), e.mul(a[2], b[2]))
}

func (e emitter) cross(a, b vectors) vectors {
	return byAxis(func(axis int) lanes {
		j, k := (axis+1)%3, (axis+2)%3
		return e.sub(e.mul(a[j], b[k]), e.mul(a[k], b[j]))
	})
}

// transpose turns four rows of four into four columns. avo leaves unused results in, so callers
// that need only three take the first three and waste one shuffle.
func (e emitter) transpose(rows [4]lanes) [4]lanes {
	halves := func(selector uint8, a, b lanes) lanes {
		result := e.YMM()
		e.VPERM2F128(operand.U8(selector), b, a, result)
		return result
	}
	even01, even23 := e.apply(e.VUNPCKLPD, rows[0], rows[1]), e.apply(e.VUNPCKLPD, rows[2], rows[3])
	odd01, odd23 := e.apply(e.VUNPCKHPD, rows[0], rows[1]), e.apply(e.VUNPCKHPD, rows[2], rows[3])
	first, third := halves(0x20, even01, even23), halves(0x31, even01, even23)
	return [4]lanes{first, halves(0x20, odd01, odd23), third, halves(0x31, odd01, odd23)}
}

// pairs reads two neighbouring numbers at each of four addresses, and returns the firsts and the seconds.
func (e emitter) pairs(at [4]mem, offset int) (firsts, seconds lanes) {
	join := func(low, high mem) lanes {
		both := e.YMM()
		e.VBROADCASTF128(low.Offset(offset), both)
		e.VINSERTF128(operand.U8(1), high.Offset(offset), both, both)
		return both
	}
	even, odd := join(at[0], at[2]), join(at[1], at[3])
	return e.apply(e.VUNPCKLPD, even, odd), e.apply(e.VUNPCKHPD, even, odd)
}
