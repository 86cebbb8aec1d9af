package flight

import (
	"unsafe"

	"github.com/carom-sim/carom/rigid/internal/body"
)

//go:noescape
func keepWide(s *sieve, neighbors []int32, motions *body.Motion, flags unsafe.Pointer) uint64
