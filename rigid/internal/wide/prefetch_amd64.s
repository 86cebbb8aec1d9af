#include "textflag.h"

// func Prefetch(addresses ...unsafe.Pointer)
TEXT ·Prefetch(SB), NOSPLIT, $0-24
	MOVQ addresses_base+0(FP), AX
	MOVQ addresses_len+8(FP), CX
	JMP  test

next:
	MOVQ       (AX)(CX*8), DX
	PREFETCHT0 (DX)

test:
	DECQ CX
	JGE  next
	RET

// func PrefetchItems(array unsafe.Pointer, size uintptr, indices []int32)
TEXT ·PrefetchItems(SB), NOSPLIT, $0-40
	MOVQ array+0(FP), SI
	MOVQ size+8(FP), BX
	MOVQ indices_base+16(FP), AX
	MOVQ indices_len+24(FP), CX
	JMP  test

next:
	MOVL       (AX)(CX*4), DX
	IMULQ      BX, DX
	PREFETCHT0 (SI)(DX*1)

test:
	DECQ CX
	JGE  next
	RET
