package sandbox

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom-sim/carom/cmd/internal/sandbox/pick"
	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
)

// New things are sized in radii of the ball that the ball tool would add, so that they suit each other.
const (
	ballPixels    = 20 // the radius of the first ball, on the screen
	slabLength    = 20 // of a wall or a ramp that was clicked and not drawn out
	wallHeight    = 4
	wallThickness = 1
	rampWidth     = 6
	rampThickness = 0.4
	rampDegrees   = 20
	// farthestGround is in multiples of the distance to the camera's target. Beyond it, toward the
	// horizon, a click on the floor is surely meant for the air.
	farthestGround = 2
)

// ballColors are taken in turn, so that new balls can be told apart.
var ballColors = []scenes.Color{
	{R: 0xe4, G: 0x57, B: 0x2e, A: 255}, {R: 0x2e, G: 0x86, B: 0xde, A: 255}, {R: 0xf2, G: 0xb1, B: 0x34, A: 255},
	{R: 0x2f, G: 0xa3, B: 0x6b, A: 255}, {R: 0x8e, G: 0x5b, B: 0xd0, A: 255},
}

func (s *Sandbox) nextColor() scenes.Color { return ballColors[s.World().BodyCount()%len(ballColors)] }

// ballRadius returns that of the scene's last ball if it is easy to see with pixels of some size.
func (s *Sandbox) ballRadius(pixel float64) float64 {
	if n := len(s.scene.Bodies); n > 0 {
		if r := s.scene.Bodies[n-1].Radius; r > 0 && (pixel == 0 || r > ballPixels*pixel/4 && r < ballPixels*pixel*4) {
			return r
		}
	}
	if pixel == 0 {
		return 0.05
	}
	return roundish(ballPixels * pixel)
}

// spot is a place to put something.
type spot struct {
	point, normal mgl64.Vec3 // the normal is zero in mid air
	alignedWith   []mgl64.Vec3
}

// spotUnder returns the surface under the pointer, or else a point in the air at the camera's target.
func (s *Sandbox) spotUnder(p Pointer) spot {
	hit := p.Obstacle(s.World())
	o, _ := hit.Object.(rigid.ObstacleID)
	obstacle, err := s.World().Obstacle(o)
	if box, ok := obstacle.Def.Shape.(rigid.Box); ok && box.Hollow && hit.Normal[1] < 0.5 {
		err = rigid.ErrNotFound // one looks through a container's far wall, not at it
	}
	// Seen from the side, the face that is hit is the near one, which is not where anything is wanted.
	if err != nil || p.flat || p.isLevel() || hit.Point.Sub(p.Origin).Len() > farthestGround*p.Focus.Sub(p.Origin).Len() {
		point, aligned := s.snapped(p.upright(p.Focus), p)
		if ground, ok := s.groundNear(point, p); ok {
			return spot{ground.Point, ground.Normal, aligned}
		}
		point[1] = RoundTo(point[1], gridGrain*p.PixelSize(point))
		return spot{point: point, alignedWith: aligned}
	}
	at := spot{point: hit.Point, normal: hit.Normal}
	switch obstacle.Def.Shape.(type) {
	case rigid.Plane, rigid.Box:
		if hit.Normal[1] > 0.5 { // snap along the surface, where that is flat and fairly level
			at.point, at.alignedWith = s.snapped(hit.Point, p)
			at.point[1] -= at.point.Sub(hit.Point).Dot(hit.Normal) / hit.Normal[1]
		}
	}
	return at
}

// groundNear returns the surface that lies just under a point or just over it, or else the floor that it is beneath.
func (s *Sandbox) groundNear(point mgl64.Vec3, p Pointer) (pick.Hit, bool) {
	reach := 2 * snapReach * p.PixelSize(point)
	if floor, ok := s.floorNear(point, 0); ok {
		point[1] = floor
	}
	hit := pick.Sight{Ray: pick.Ray{Origin: point.Add(up.Mul(reach)), Direction: up.Mul(-1)}}.Obstacle(s.World())
	return hit, hit.Object != nil && !p.Free && point[1]-hit.Point[1] <= reach
}

// floorNear returns the height of a level floor that a point is under, or less than reach above.
func (s *Sandbox) floorNear(point mgl64.Vec3, reach float64) (height float64, found bool) {
	height = math.Inf(-1)
	for o := range s.World().Obstacles() {
		if plane, ok := o.Def.Shape.(rigid.Plane); ok && o.Active && o.Orientation.Rotate(plane.Normal.Normalize())[1] > 1-1e-9 {
			height = max(height, o.Position[1])
		}
	}
	return height, point[1] <= height+reach && !math.IsInf(height, -1)
}

// newBall is a ball being placed. Dragging sets its size.
type newBall struct {
	plainGesture
	s      *Sandbox
	press  Pointer
	on     spot
	radius float64
}

func (s *Sandbox) beginBall(p Pointer) gesture {
	return &newBall{s: s, press: p, on: s.spotUnder(p), radius: s.ballRadius(p.PixelSize(p.Focus))}
}

func (b *newBall) center() mgl64.Vec3 {
	return tidy(b.on.point.Add(b.on.normal.Mul(b.radius)), b.radius)
}

func (b *newBall) drag(p Pointer) {
	if pixels := p.Pixel.Sub(b.press.Pixel).Len(); pixels > 2*clickSlack {
		b.radius = Significant(pixels*p.PixelSize(b.on.point), 2)
	}
}

func (b *newBall) draw(g *Guides) {
	g.Balls = append(g.Balls, Ball{Ring{b.center(), b.radius}, b.s.nextColor()})
	g.Caption, g.At = fmt.Sprintf("radius %g m", b.radius), b.center().Add(up.Mul(b.radius))
	drawAlignment(g, b.on.point, b.on.alignedWith)
}

func (b *newBall) finish() {
	s, center := b.s, b.center()
	s.catchUp()
	const tries = 100
	for n := 0; n < tries && !s.World().HasRoom(center, 0.999*b.radius); n++ {
		center = center.Add(up.Mul(b.radius / 2))
	}
	if !s.World().HasRoom(center, 0.999*b.radius) {
		s.Tell("There is no room for a ball there.")
		return
	}
	item := scenes.Body{Name: s.freshName("ball"), Radius: b.radius, Position: tidy(center, b.radius), Color: new(s.nextColor())}
	s.undoable(func() error { return s.add(bodies, item.Name, item) })
}

// newSlab is a wall or a ramp being drawn along the ground, where a ramp runs from its top to its foot.
// Seen from the side, it is drawn in the upright plane, and its top face lies along the drag.
type newSlab struct {
	plainGesture
	s       *Sandbox
	ramp    bool
	press   Pointer
	from    spot
	run     mgl64.Vec3 // level, unless it is drawn upright
	upright bool
	unit    float64
}

func (s *Sandbox) beginSlab(p Pointer) gesture {
	unit := s.ballRadius(p.PixelSize(p.Focus))
	return &newSlab{s: s, ramp: s.tool == RampTool, press: p, from: s.spotUnder(p), run: mgl64.Vec3{slabLength * unit, 0, 0}, unit: unit}
}

func (b *newSlab) drag(p Pointer) {
	if (p.flat || p.isLevel()) && b.dragUpright(p) {
		return
	}
	run := p.level(b.from.point).Sub(b.press.level(b.from.point)) // the start may have snapped far from the press
	length, angle := math.Hypot(run[0], run[2]), math.Atan2(run[2], run[0])
	if length < 2*b.unit {
		return
	}
	if !p.Free {
		angle = snappedAngle(angle)
		length = RoundTo(length, gridGrain*p.PixelSize(b.from.point))
	}
	b.run = mgl64.Vec3{math.Cos(angle), 0, math.Sin(angle)}.Mul(length)
}

// dragUpright reports false for a drag along the ground, which says nothing of a slope.
func (b *newSlab) dragUpright(p Pointer) bool {
	to, pixel := p.upright(b.from.point), p.PixelSize(b.from.point)
	floor, onFloor := b.s.floorNear(to, snapReach*pixel)
	if onFloor {
		to[1] = floor
	}
	run := to.Sub(b.from.point)
	across := mgl64.Vec3{run[0], 0, run[2]}
	slope, length := math.Atan2(run[1], across.Len()), run.Len()
	if !p.Free {
		slope, length = slope-math.Remainder(slope, launchSnap), RoundTo(length, gridGrain*pixel)
	}
	if onFloor && slope != 0 {
		length = run[1] / math.Sin(slope) // so that it still ends on the floor
	}
	b.upright = length >= 2*b.unit && (slope != 0 || b.from.normal == mgl64.Vec3{})
	if b.upright {
		b.run = cmp.Or(across, up.Cross(p.uprightNormal())).Normalize().Mul(length * math.Cos(slope)).Add(up.Mul(length * math.Sin(slope)))
	} else {
		b.run = mgl64.Vec3{slabLength * b.unit, 0, 0}
	}
	return b.upright
}

// box returns the slab. The top face of a ramp meets the ground at its foot, so a ball rolls off with no drop.
func (b *newSlab) box() (center, size mgl64.Vec3, turn mgl64.Quat) {
	length := b.run.Len()
	turn = mgl64.QuatRotate(math.Atan2(-b.run[2], b.run[0]), up)
	center = b.from.point.Add(b.run.Mul(0.5))
	if b.upright {
		run := b.run
		if run[0]+run[2] < 0 { // the same slab, described with less of a turn
			run = run.Mul(-1)
		}
		turn = mgl64.QuatRotate(math.Atan2(-run[2], run[0]), up).Mul(mgl64.QuatRotate(math.Atan2(run[1], math.Hypot(run[0], run[2])), depth))
		size = mgl64.Vec3{length, wallThickness * b.unit, rampWidth * b.unit}
		if !b.ramp {
			return center, size, turn
		}
		size[1] = rampThickness * b.unit
		return center.Sub(turn.Rotate(up.Mul(size[1] / 2))), size, turn
	}
	if !b.ramp {
		size = mgl64.Vec3{length, wallHeight * b.unit, wallThickness * b.unit}
		return center.Add(up.Mul(size[1] / 2)), size, turn
	}
	slope := mgl64.DegToRad(rampDegrees)
	turn = turn.Mul(mgl64.QuatRotate(-slope, mgl64.Vec3{0, 0, 1}))
	size = mgl64.Vec3{Significant(length/math.Cos(slope), 3), rampThickness * b.unit, rampWidth * b.unit}
	return b.from.point.Add(b.run).Sub(turn.Rotate(mgl64.Vec3{size[0] / 2, size[1] / 2, 0})), size, turn
}

func (b *newSlab) draw(g *Guides) {
	center, size, turn := b.box()
	corner := func(bits int) mgl64.Vec3 {
		var c mgl64.Vec3
		for axis := range c {
			c[axis] = size[axis] * (float64(bits>>axis&1) - 0.5)
		}
		return center.Add(turn.Rotate(c))
	}
	for bits := range 8 {
		for _, bit := range []int{1, 2, 4} {
			if bits&bit == 0 {
				g.Lines = append(g.Lines, Line{From: corner(bits), To: corner(bits | bit)})
			}
		}
	}
	g.Lines = append(g.Lines, Line{b.from.point, b.from.point.Add(b.run), true})
	g.Caption, g.At = fmt.Sprintf("%.3g m long", size[0]), center.Add(up.Mul(size[1]))
	if b.upright {
		g.Caption += fmt.Sprintf(", at %.0f°", mgl64.RadToDeg(math.Asin(math.Abs(b.run[1])/b.run.Len())))
	}
	drawAlignment(g, b.from.point, b.from.alignedWith)
}

func (b *newSlab) finish() {
	center, size, turn := b.box()
	item := scenes.Obstacle{
		Name: b.s.freshName("wall"), Shape: "box", Material: scenes.MaterialRef{Name: "wood"},
		Position: tidy(center, b.unit), Size: tidy(size, b.unit), Orientation: scenes.Orientation(turn),
	}
	if b.ramp {
		item.Name = b.s.freshName("ramp")
	}
	b.s.undoable(func() error { return b.s.add(obstacles, item.Name, item) })
}
