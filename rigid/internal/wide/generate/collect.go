package main

import "github.com/mmcloughlin/avo/operand"

// collect is the twin of grid.collectPlain: it tests the eight spheres of a block at once.
func collect(e emitter) {
	const xy, zr, ids, blockSize = 0, 32, 64, 96
	e.begin("collectWide", "func(out *int32, blocks *byte, count int, query uint64, orders *byte) int")
	out, block, left, orders := e.param("out"), e.param("blocks"), e.param("count"), e.param("orders")
	query, err := e.Param("query").Resolve()
	if err != nil {
		panic(err)
	}
	queryXY, queryZR, signs, found := e.YMM(), e.YMM(), e.YMM(), e.GP64()
	e.VPBROADCASTD(query.Addr, queryXY)
	e.VPBROADCASTD(e.ConstData("keepZNegateR", operand.U32(0xFFFF0001)), signs)
	high := e.GP64()
	e.MOVQ(query.Addr, high)
	e.SHRQ(operand.U8(32), high)
	e.VMOVQ(high, queryZR.AsX())
	e.VPBROADCASTD(queryZR.AsX(), queryZR)
	e.XORQ(found, found)

	e.repeat(left, 1, func() {
		halfApart := func(query lanes, offset int) lanes {
			return e.apply(e.VPSRAW, e.apply(e.VPSUBW, query, mem{Base: block, Disp: offset}), operand.U8(1))
		}
		first, second := halfApart(queryXY, xy), halfApart(queryZR, zr)
		excess := e.apply(e.VPADDD, e.apply(e.VPMADDWD, first, first), e.apply(e.VPMADDWD, second, e.integer(e.VPSIGNW, second, signs)))
		numbers, mask, row := e.load(mem{Base: block, Disp: ids}), e.GP64(), e.YMM()
		e.VMOVMSKPS(e.unless(numbers, excess), mask.As32())
		e.VPMOVZXBD(mem{Base: orders, Index: mask, Scale: 8}, row)
		e.VMOVDQU(e.apply(e.VPERMD, row, numbers), mem{Base: out, Index: found, Scale: 4})
		e.POPCNTQ(mask, mask)
		e.ADDQ(mask, found)
		e.ADDQ(operand.U8(blockSize), block)
	})
	e.Store(found, e.ReturnIndex(0))
	e.end()
}
