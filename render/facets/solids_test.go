package facets

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// enclosed returns the volume within triangles, which is negative if they face inwards, and their area.
func enclosed(s Surface) (volume, area float64) {
	for _, t := range s.Triangles() {
		volume, area = volume+t[0].Dot(t[1].Cross(t[2]))/6, area+t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Len()/2
	}
	return volume, area
}

func TestRoundSolidsAreClosedAndFaceOutwards(t *testing.T) {
	for want, s := range map[float64]Surface{12 * math.Pi: Cylinder(2, 0, 3, 200), 9 * math.Pi: Cylinder(2, 1, 3, 200), 4 * math.Pi: Cone(2, 3, 200)} {
		s.Move(mgl64.QuatIdent(), mgl64.Vec3{5, 6, 7}) // so that a gap would count
		if volume, _ := enclosed(s); math.Abs(volume/want-1) > 1e-3 {
			t.Errorf("the volume is %g, want %g", volume, want)
		}
	}
}

func TestABevelMovesNoSurface(t *testing.T) {
	cube := Cube()
	s := Mesh(cube.Triangles())
	core := s.Core()
	if corner := (core.Half[0] + core.Rounding) * s.Scale; !core.Closed || math.Abs(core.Radius*s.Scale-1) > 1e-6 || math.Abs(corner-1) > 1e-6 {
		t.Errorf("the core of a cube is %+v, at a scale of %g", core, s.Scale)
	}
	s.Bevel()
	if volume, area := enclosed(s); len(s.Indices) != 3*6*10 || math.Abs(volume-8) > 1e-5 || math.Abs(area-24) > 1e-5 {
		t.Errorf("the bevelled cube has %d triangles, a volume of %g and an area of %g", len(s.Indices)/3, volume, area)
	}
	if open := Mesh(cube.Triangles()[1:]); open.Core().Closed {
		t.Error("a cube that lacks a triangle counts as closed")
	}
}
