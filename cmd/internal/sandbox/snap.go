package sandbox

import (
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	// snapReach is how near, in pixels, a point must come to a line through another object to join it.
	snapReach = 14
	// gridGrain is about how many pixels apart the places are that new things snap to.
	gridGrain = 5
	// maxSnapTargets keeps a crowd from making every place a snapping one.
	maxSnapTargets = 40
	// A direction snaps to steps of turnSnap, and from as far as squareReach to an axis, since that
	// is what is most often meant and a view in perspective hides it.
	turnSnap, squareReach = math.Pi / 12, math.Pi / 15
)

// roundish returns the one of 1, 2, 5, 10, 20 and so on, or their tenths, that is nearest a length.
func roundish(length float64) float64 {
	decade := math.Pow(10, math.Floor(math.Log10(length)))
	for _, step := range []float64{1, 2, 5} {
		if length < 1.5*step*decade {
			return Significant(step*decade, 1)
		}
	}
	return Significant(10*decade, 1)
}

// Significant rounds x to a number of decimal digits, so that it is short when written.
func Significant(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
	return rounded + 0 // never −0
}

// RoundTo rounds x to a multiple of the round number that is nearest grain.
func RoundTo(x, grain float64) float64 {
	if !(grain > 0) {
		return x
	}
	grain = roundish(grain)
	return Significant(math.Round(x/grain)*grain, 14)
}

// roundChanged rounds the coordinates in which to differs from from, and keeps the others exactly.
func roundChanged(from, to mgl64.Vec3, grain float64) mgl64.Vec3 {
	for axis := range to {
		if math.Abs(to[axis]-from[axis]) >= grain/2 {
			from[axis] = RoundTo(to[axis], grain)
		}
	}
	return from
}

// tidy drops the digits of a point that are far too fine to matter to an object of some size.
func tidy(point mgl64.Vec3, size float64) mgl64.Vec3 {
	const finest = 1e-7
	for axis := range point {
		point[axis] = RoundTo(point[axis], math.Pow(10, math.Floor(math.Log10(size*finest))))
	}
	return point
}

func snappedAngle(angle float64) float64 {
	if offAxis := math.Remainder(angle, math.Pi/2); math.Abs(offAxis) < squareReach {
		return angle - offAxis
	}
	return angle - math.Remainder(angle, turnSnap)
}

// snapped lines a point up in x and z with the axes and the objects near it, or else with a fine
// grid. Depth is hard to judge on a screen, and a ball a little to one side misses its mark.
func (s *Sandbox) snapped(point mgl64.Vec3, p Pointer) (_ mgl64.Vec3, alignedWith []mgl64.Vec3) {
	pixel := p.PixelSize(point)
	if p.Free {
		return roundChanged(mgl64.Vec3{0, point[1], 0}, point, pixel), nil
	}
	targets := []mgl64.Vec3{{}}
	for e := range Entries(s.World()) {
		if len(targets) > maxSnapTargets {
			break
		}
		if e.Movable() && e.Radius > 0 {
			targets = append(targets, e.Center)
		}
	}
	for _, axis := range []int{0, 2} {
		if p.flat && axis == 2 {
			continue
		}
		// A pixel spans more of an axis that points away from the camera.
		const flattest = 0.25
		reach := snapReach * pixel / max(math.Sqrt(1-p.Forward[axis]*p.Forward[axis]), flattest)
		if math.Abs(p.Forward[axis]) > 1-1e-6 { // depth that does not show at all goes to whatever is nearest
			reach = math.Inf(1)
		}
		value, nearest := RoundTo(point[axis], gridGrain*pixel), -1
		for i, target := range targets {
			if gap := math.Abs(target[axis] - point[axis]); gap <= reach {
				value, reach, nearest = target[axis], gap, i
			}
		}
		point[axis] = value
		if nearest > 0 {
			alignedWith = append(alignedWith, targets[nearest])
		}
	}
	return point, alignedWith
}

// drawAlignment joins a point to what it lines up with.
func drawAlignment(g *Guides, point mgl64.Vec3, alignedWith []mgl64.Vec3) {
	for _, other := range alignedWith {
		below := mgl64.Vec3{other[0], point[1], other[2]}
		g.Lines = append(g.Lines, Line{point, below, true}, Line{below, other, true})
	}
}
