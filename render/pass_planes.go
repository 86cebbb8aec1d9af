//go:build cgo

package render

import (
	"math"

	"github.com/carom-sim/carom/render/internal/gpu"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	// A plane has faded to a quarter at this many half diagonals of the picture from the target.
	// In the dark it fades sooner, like the pool of light from a lamp.
	lightReach, darkReach = 4.0, 1.6
	// edgeOn is the sine of the angle below which a plane is too thin to draw as a surface.
	edgeOn = 1e-3
	// The grid repeats every fifth line, and grains repeat at a multiple of this.
	gridPeriod, grainPeriod = 5, 256 * 12
	// ghostShadow is how dark a shadow is on a plane that is not there, and cutOutShadow on the
	// ground of a transparent picture.
	ghostShadow, cutOutShadow = 0.5, 0.7
)

// opacityOf returns the opacity of something see-through, which is the style's own if none is given.
func opacityOf(style Style, given float64) float64 {
	if given > 0 {
		return given
	}
	return [...]float64{Opaque: 1, Container: 0.03, Clear: 0.06, Liquid: 0.15, Ghost: 0.05}[min(style, Ghost)]
}

// drawPlanes draws the planes whose style is wanted.
func (r *Renderer) drawPlanes(s *shot, shadows gpu.Features, wanted func(Style) bool) {
	for _, p := range s.Planes {
		p.Normal = unitOr(p.Normal, mgl64.Vec3{0, 1, 0})
		level := s.local(p.Point).Dot(p.Normal)
		isGround := p.Normal.Dot(s.ground.normal) > 1-1e-9 && math.Abs(level-s.ground.level) < s.pixelSize
		shadow := ghostShadow
		if p.Style == Container {
			p.Style = Opaque
		}
		if s.Transparent && isGround {
			p.Style, p.Grid, shadow = Ghost, 0, cutOutShadow
		}
		facing := s.facing(p.Normal, level)
		if !wanted(p.Style) || math.Abs(facing) < edgeOn || facing < 0 && p.Style != Liquid {
			continue
		}
		features := shadows &^ gpu.Ground
		if isGround {
			features = shadows &^ gpu.WithSphereShadows
		}
		alpha := opacityOf(p.Style, p.Opacity)
		switch p.Style {
		case Opaque:
			features |= gpu.Finish(uint8(min(p.Finish, Glow))) | gpu.Transparent.If(s.Transparent) | gpu.Wall.If(p.Normal[1] < leastUp)
		case Ghost:
			features, alpha = features&^gpu.WithSphereShadows|gpu.Backdrop, shadow
		case Liquid:
			blendAbsorb()
			r.drawPlane(s, p, gpu.Clear|gpu.Tint, alpha)
			blendOver()
			fallthrough
		default:
			features = gpu.Clear
		}
		r.drawPlane(s, p, features, alpha)
	}
}

func (r *Renderer) drawPlane(s *shot, p Plane, features gpu.Features, alpha float64) {
	level := s.local(p.Point).Dot(p.Normal)
	r.programs.Use("plane", features|gpu.Grid.If(p.Grid > 0))
	r.programs.Set("paint\x00", linear(p.paint()).Vec4(float32(alpha)))
	r.placePlane(s, p.Normal, level)
	r.rulePlane(s, p, level)
	r.screen.Draw()
}

// facing is positive if the eye sees the front of a plane, and near zero if it sees its edge.
func (s *shot) facing(normal mgl64.Vec3, level float64) float64 {
	if s.Camera.Orthographic {
		return -s.forward.Dot(normal)
	}
	return s.eye.Dot(normal) - level
}

// placePlane gives each corner of the triangle its depth on the plane and its line of sight.
func (r *Renderer) placePlane(s *shot, normal mgl64.Vec3, level float64) {
	inverse := s.viewProjection.Inv()
	inClip := inverse.Transpose().Mul4x1(normal.Vec4(-level))
	var corners, origins, rays [3]mgl32.Vec4
	for i, c := range [...]mgl64.Vec2{{-1, -1}, {3, -1}, {-1, 3}} {
		corners[i] = with(c.Vec3(-(inClip[0]*c[0]+inClip[1]*c[1]+inClip[3])/inClip[2]), 1)
		through := mgl64.TransformCoordinate(c.Vec3(0), inverse)
		origins[i], rays[i] = with(s.eye, 0), with(through.Sub(s.eye), 0)
		if s.Camera.Orthographic {
			origins[i], rays[i] = with(through, 0), with(s.forward, 0)
		}
	}
	r.programs.Set("plane\x00", with(normal, level))
	r.programs.Set("corners\x00", corners[:]...)
	r.programs.Set("origins\x00", origins[:]...)
	r.programs.Set("rays\x00", rays[:]...)
}

// rulePlane fixes the grid and the grain to the plane. Their offsets are reduced in float64, so
// they are sharp however far the camera is from the origin.
func (r *Renderer) rulePlane(s *shot, p Plane, level float64) {
	turn := turnOf(p.Orientation)
	u, v := squareTo(turn.Conjugate().Rotate(p.Normal))
	u, v = turn.Rotate(u), turn.Rotate(v)
	target, cell := s.Camera.Target.Sub(p.Point), max(p.Grid, math.SmallestNonzeroFloat32)
	offset := func(axis mgl64.Vec3, unit, period float64) float32 {
		return float32(math.Remainder(target.Dot(axis)/unit, period))
	}
	reach := lightReach
	if s.Studio.Dark() {
		reach = darkReach
	}
	reach *= s.halfDiagonal + math.Abs(level)
	r.programs.Set("axisU\x00", with(u, 0))
	r.programs.Set("axisV\x00", with(v, 0))
	r.programs.Set("offsets\x00", mgl32.Vec4{
		offset(u, cell, gridPeriod), offset(v, cell, gridPeriod), offset(u, s.grain(), grainPeriod), offset(v, s.grain(), grainPeriod),
	})
	r.programs.Set("scales\x00", with(mgl64.Vec3{1 / (cell * s.perUnit), 1 / reach, max(s.Scale, 1)}, 0))
}
