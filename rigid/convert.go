package rigid

import (
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/go-gl/mathgl/mgl64"
)

// The public API speaks mgl64, and the step its own quicker types.

func toVec(v mgl64.Vec3) vec { return geom.FromArray(v) }

// toQuat leaves a unit quaternion's bits alone, so that a saved body comes back the same.
func toQuat(q mgl64.Quat) quat {
	r := quat{W: q.W, V: toVec(q.V)}
	if square := r.W*r.W + r.V.Len2(); square > 1-8*epsilon && square < 1+8*epsilon {
		return r
	}
	return r.Normalize()
}

func fromQuat(q quat) mgl64.Quat { return mgl64.Quat{W: q.W, V: q.V.Array()} }

func toSym(m mgl64.Mat3) geom.Sym {
	return geom.FromColumns(toVec(m.Col(0)), toVec(m.Col(1)), toVec(m.Col(2)))
}
