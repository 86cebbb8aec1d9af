package mesh

import (
	"encoding/binary"
	"math"
)

// A scalar is a way to store one number in binary.
type scalar struct {
	size          int // in bytes
	signed, float bool
}

var (
	int8s, uint8s      = scalar{size: 1, signed: true}, scalar{size: 1}
	int16s, uint16s    = scalar{size: 2, signed: true}, scalar{size: 2}
	int32s, uint32s    = scalar{size: 4, signed: true}, scalar{size: 4}
	float32s, float64s = scalar{size: 4, float: true}, scalar{size: 8, float: true}
)

// read returns the number that data starts with.
func (s scalar) read(data []byte, order binary.ByteOrder) float64 {
	var bits uint32
	switch s.size {
	case 1:
		bits = uint32(data[0])
	case 2:
		bits = uint32(order.Uint16(data))
	case 4:
		bits = order.Uint32(data)
	default:
		return math.Float64frombits(order.Uint64(data))
	}
	switch spare := 32 - 8*s.size; {
	case s.float:
		return float64(math.Float32frombits(bits))
	case s.signed:
		return float64(int32(bits<<spare) >> spare)
	}
	return float64(bits)
}

// largest returns the greatest value of a whole number.
func (s scalar) largest() float64 {
	if s.signed {
		return math.Exp2(float64(8*s.size-1)) - 1
	}
	return math.Exp2(float64(8*s.size)) - 1
}
