package rigid

import (
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/go-gl/mathgl/mgl64"
)

// TimeOfImpact returns how long it is until two spheres with the same acceleration touch, and false
// if they never do. offset and velocity are those of one centre relative to the other, Δp and Δv,
// and reach is the sum of the radii, R.
//
// A shared acceleration such as gravity drops out of the relative motion, so the spheres touch when
// |Δp + t·Δv| = R. Squaring gives
//
//	(Δv·Δv)·t² + 2(Δp·Δv)·t + (Δp·Δp − R²) = 0,  or  a·t² + 2b·t + c = 0.
//
// They approach only if b < 0, and meet only if b² − a·c ≥ 0. The first root is
// (−b − √(b² − a·c))/a, but that subtracts nearly equal numbers when the gap is small. The roots'
// product is c/a, so the same root is
//
//	t = c / (−b + √(b² − a·c)),
//
// which adds them. Spheres that overlap and approach meet at once.
func TimeOfImpact(offset, velocity mgl64.Vec3, reach float64) (time float64, meets bool) {
	time = geom.TimeOfImpact(toVec(offset), toVec(velocity), reach)
	return time, time != geom.Never
}
