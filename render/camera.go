package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// DefaultFOV is the vertical field of view, in degrees, of a camera that gives none.
const DefaultFOV = 35

const (
	// maxPitch keeps an orbit short of the poles, where the picture would spin about its centre.
	maxPitch = math.Pi/2 - 1e-4
	// The depths that are drawn, in multiples of the distance to the target. With 24 bits of depth
	// they tell apart surfaces 1e-5 of that distance from each other.
	nearest, farthest = 0.01, 1e6
	orthographicDepth = 64
)

// Camera looks from Position at Target, with Y up. Straight up or down, −Z is the picture's top.
// Its methods return a moved copy.
type Camera struct {
	Position, Target mgl64.Vec3
	FOV              float64 // vertical, in degrees; zero means DefaultFOV
	// Orthographic makes the rays parallel. Things at the target's distance keep their size.
	Orthographic bool
	// Aperture is the radius of the lens as a fraction of the distance in focus. Depth of field
	// needs several samples; 0.01 is gentle.
	Aperture float64
	Focus    float64 // the distance that is sharp; zero means that of the target
}

// Viewport is the size of a picture, in any unit of length that the caller also uses for points
// in it.
type Viewport struct {
	Width, Height float64
}

// Aspect returns the width over the height.
func (v Viewport) Aspect() float64 { return v.Width / v.Height }

// Distance returns how far the target is.
func (c Camera) Distance() float64 { return c.Target.Sub(c.Position).Len() }

// Axes returns unit vectors to the picture's right, to its top, and into it.
func (c Camera) Axes() (right, up, forward mgl64.Vec3) {
	forward = unitOr(c.Target.Sub(c.Position), mgl64.Vec3{0, 0, -1})
	right = mgl64.Vec3{1, 0, 0}
	if level := math.Hypot(forward[0], forward[2]); level > 1e-9 {
		right = mgl64.Vec3{-forward[2] / level, 0, forward[0] / level}
	}
	return right, right.Cross(forward), forward
}

// slope is half the picture's height at unit distance.
func (c Camera) slope() float64 {
	if c.FOV <= 0 || c.FOV >= 180 {
		c.FOV = DefaultFOV
	}
	return math.Tan(mgl64.DegToRad(c.FOV) / 2)
}

// PixelSize returns the length in the world that one unit of the viewport spans at a point.
func (c Camera) PixelSize(at mgl64.Vec3, v Viewport) float64 {
	depth := c.Distance()
	if !c.Orthographic {
		_, _, forward := c.Axes()
		depth = at.Sub(c.Position).Dot(forward)
	}
	return 2 * c.slope() * depth / v.Height
}

// Project returns where a point shows in the viewport. It reports false for one behind the camera.
func (c Camera) Project(point mgl64.Vec3, v Viewport) (x, y float64, ok bool) {
	size := c.PixelSize(point, v)
	if !(size > 0) {
		return 0, 0, false
	}
	right, up, _ := c.Axes()
	offset := point.Sub(c.Position)
	return v.Width/2 + offset.Dot(right)/size, v.Height/2 - offset.Dot(up)/size, true
}

// Ray returns the line of sight through a point of the viewport. The direction is a unit vector.
func (c Camera) Ray(x, y float64, v Viewport) (origin, direction mgl64.Vec3) {
	_, _, forward := c.Axes()
	offset := c.across(x-v.Width/2, y-v.Height/2, v)
	if c.Orthographic {
		return c.Position.Add(offset), forward
	}
	return c.Position, unitOr(forward.Mul(c.Distance()).Add(offset), forward)
}

// Matrices returns the view and projection in OpenGL's conventions, for code that draws over a
// picture. They take points that are measured from the target in multiples of the distance, which
// keeps them exact in float32.
func (c Camera) Matrices(aspect float64) (view, projection mgl64.Mat4) {
	right, up, forward := c.Axes()
	view = mgl64.Translate3D(0, 0, -1).Mul4(mgl64.Mat3FromRows(right, up, forward.Mul(-1)).Mat4())
	y := c.slope()
	x := y * aspect
	if c.Orthographic {
		return view, mgl64.Ortho(-x, x, -y, y, -orthographicDepth, orthographicDepth)
	}
	return view, mgl64.Frustum(-x*nearest, x*nearest, -y*nearest, y*nearest, nearest, farthest)
}

// across turns a displacement in the viewport into one in the world, at the target's distance.
func (c Camera) across(dx, dy float64, v Viewport) mgl64.Vec3 {
	right, up, _ := c.Axes()
	return right.Mul(dx).Sub(up.Mul(dy)).Mul(c.PixelSize(c.Target, v))
}

// Orbit swings the camera about its target, in radians: yaw to its right, and pitch upwards.
func (c Camera) Orbit(yaw, pitch float64) Camera {
	right, _, forward := c.Axes()
	yaw += math.Atan2(-right[2], right[0])
	pitch = mgl64.Clamp(pitch+math.Asin(mgl64.Clamp(-forward[1], -1, 1)), -maxPitch, maxPitch)
	return c.From(mgl64.Vec3{math.Sin(yaw) * math.Cos(pitch), math.Sin(pitch), math.Cos(yaw) * math.Cos(pitch)})
}

// From views the target from a direction, at the same distance: {0, 1, 0} is the view from the top.
func (c Camera) From(direction mgl64.Vec3) Camera {
	c.Position = c.Target.Add(unitOr(direction, mgl64.Vec3{0, 0, 1}).Mul(c.Distance()))
	return c
}

// Move shifts the camera and its target together.
func (c Camera) Move(by mgl64.Vec3) Camera {
	c.Position, c.Target = c.Position.Add(by), c.Target.Add(by)
	return c
}

// Pan slides the camera so that things at the target follow a pointer that moved by dx and dy.
func (c Camera) Pan(dx, dy float64, v Viewport) Camera { return c.Move(c.across(-dx, -dy, v)) }

// Fly moves the camera to its right, straight up, and forward, each in multiples of its distance.
func (c Camera) Fly(right, up, forward float64) Camera {
	r, _, f := c.Axes()
	return c.Move(r.Mul(right).Add(mgl64.Vec3{0, up, 0}).Add(f.Mul(forward)).Mul(c.Distance()))
}

// Zoom multiplies the distance by factor, keeping still what shows at x and y. It stops short of
// distances too small or too large to compute with.
func (c Camera) Zoom(factor, x, y float64, v Viewport) Camera {
	distance := c.Distance() * factor
	if factor < 1 && distance < max(1e-11*c.Target.Len(), 1e-30) || factor > 1 && distance > 1e30 {
		return c
	}
	pivot := c.Target.Add(c.across(x-v.Width/2, y-v.Height/2, v))
	c.Position = pivot.Add(c.Position.Sub(pivot).Mul(factor))
	c.Target = pivot.Add(c.Target.Sub(pivot).Mul(factor))
	return c
}

// Frame keeps the direction of view, and comes as close as shows all of a box with a margin.
func (c Camera) Frame(low, high mgl64.Vec3, aspect float64) Camera {
	const margin = 1.15
	right, up, forward := c.Axes()
	half := high.Sub(low).Mul(0.5)
	distance := 1.1 * half.Len() // outside the box, however wide the lens
	for corner := range 8 {
		p := half
		for axis := range 3 {
			p[axis] *= float64(corner>>axis&1*2 - 1)
		}
		needed := margin * max(math.Abs(p.Dot(right))/aspect, math.Abs(p.Dot(up))) / c.slope()
		if !c.Orthographic {
			needed -= p.Dot(forward)
		}
		distance = max(distance, needed)
	}
	if !(distance > 0) {
		distance = max(c.Distance(), 1)
	}
	c.Target = low.Add(half)
	c.Position = c.Target.Sub(forward.Mul(distance))
	return c
}

func unitOr(v, fallback mgl64.Vec3) mgl64.Vec3 {
	if length := v.Len(); length > 0 && !math.IsInf(length, 0) {
		return v.Mul(1 / length)
	}
	return fallback
}
