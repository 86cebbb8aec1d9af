// Package verlet keeps each body's Verlet lists: the bodies and the features of obstacles that it can
// touch while its centre stays within its skin.
//
// It reads the bodies' places and the scenery, and marks what each body is near. It promises that
// lists of bodies are mutual, and that two bodies within their skins which touch are in each other's.
// Leaving a skin is an event like an impact, which is what catches bullets. Its constants change the
// speed, and not the model.
package verlet

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/clock"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/grid"
	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/carom-sim/carom/rigid/internal/lists"
	"github.com/carom-sim/carom/rigid/internal/scenery"
	"github.com/carom-sim/carom/rigid/internal/store"
)

type vec = geom.Vec

// Lengths are in radii.
const (
	// Margin is how far from touching a pair may be, and still be in the lists.
	Margin = 0.03

	minSkin         = 0.2 // for a body at rest; at most 1 unless it is all but alone
	crowdSkin       = 0.3 // the most for a body in a crowd, where lists are long
	skinSteps       = 8   // a skin lasts about this many steps of the body's flight
	skinLead        = 0.4 // the share of the skin by which its centre lies ahead of a moving body
	curveShare      = 0.2 // the share of the skin that is set aside for the curve of a path
	tightenInterval = 2   // substeps between looks for skins that have become too wide
	fewNeighbors    = 8   // with no more than these, a fast body doubles its skin
	manyNeighbors   = 32  // with more than these, it halves it again
)

// Lists are the Verlet lists of a world.
type Lists struct {
	Clock     *clock.Clock
	Bodies    *body.Set
	Obstacles *scenery.Obstacles
	Zones     *scenery.Zones
	Joints    *joint.Set

	Skins     []Skin
	Neighbors lists.Lists[int32]
	Features  lists.Lists[scenery.Feature]
	Grid      grid.Grid
	Renewals  int // since the bodies were last put in order

	backup         *Lists // if not nil, where they are to be copied before they first change
	marks          store.Marks
	found, packing []int32
	nearby         []scenery.Feature
}

// Skin is the ball in which a body's centre stays while its lists hold.
type Skin struct {
	Center  vec
	Width   float64
	Expires float64 // the time of the world at which a driven obstacle may have come too near
}

func reachOf(radius, skin float64) float64 { return radius*(1+Margin) + skin }

// cellRadius chooses a body's level in the grid. It is the same for all usual skins.
func cellRadius(radius, skin float64) float64 { return reachOf(radius, geom.Larger(radius, skin)) }

// usualSkin returns a skin for body i that lasts a few steps at this speed.
func (l *Lists) usualSkin(i int32, speed float64) float64 {
	b := l.Bodies
	radius, most := b.Motion[i].Radius, 1.0
	if b.Is(i, body.Coupled|body.Jammed) {
		most = crowdSkin
	}
	least := minSkin * geom.Smaller(radius, 2*b.RadiusSum/float64(b.Count))
	return geom.Larger(least, geom.Smaller(speed*l.Clock.Step*skinSteps, most*radius))
}

// chooseSkin also lets the skin of a fast body with few neighbours grow without bound, so that a
// comet or a bullet has few events.
func (l *Lists) chooseSkin(i int32, speed float64) float64 {
	m, old, travel := &l.Bodies.Motion[i], l.Skins[i].Width, speed*l.Clock.Step
	skin := l.usualSkin(i, speed)
	if skin == m.Radius && old >= skin {
		skin = geom.Smaller(old, travel*skinSteps)
		if old < travel*skinSteps/2 && len(l.Neighbors.Of(i))+len(l.Features.Of(i)) <= fewNeighbors {
			skin = 2 * old
		}
	}
	if l.Bodies.Cell.Repeats { // it may go two skins, and a driven obstacle one more
		skin = geom.Smaller(skin, l.spareRoom(i)/3)
	}
	// Rounding must not swallow the skin, nor the time that it takes to cross it.
	return geom.Larger(skin, geom.Larger(1e3*geom.Epsilon*m.Position.Len(), 1e-7*travel))
}

// spareRoom returns how far body i may move in a periodic cell, and touch only what are now the nearest images.
func (l *Lists) spareRoom(i int32) float64 {
	return l.Bodies.Clearance - reachOf(l.Bodies.Motion[i].Radius, 0)
}

// Renew centres body i's lists on where it is at this time, to which it has been moved.
func (l *Lists) Renew(i int32, time float64) {
	l.backUp()
	m, s := &l.Bodies.Motion[i], &l.Skins[i]
	speed := m.Velocity.Len()
	skin := l.chooseSkin(i, speed)
	for tries := 0; ; tries++ {
		s.Center, s.Width = m.Position, skin
		if speed > 0 {
			s.Center = m.Position.AddScaled(m.Velocity, skinLead*geom.Smaller(skin/speed, l.Clock.Step*skinSteps))
		}
		l.found = l.Grid.Overlapping(l.found[:0], s.Center, reachOf(m.Radius, skin))
		if len(l.found) <= manyNeighbors || skin < 2*m.Radius || tries == 2 {
			break
		}
		skin /= 2
	}
	l.Grid.Put(i, s.Center, reachOf(m.Radius, skin), cellRadius(m.Radius, skin))
	l.relist(i, l.found)
	l.FindFeatures(i, time)
	l.Renewals++
}

// relist makes found, less repeats, the neighbours of body i, and keeps every list mutual.
func (l *Lists) relist(i int32, found []int32) {
	was := l.marks.Next(len(l.Skins))
	is, stamps, old := was+1, l.marks.Stamps, l.Neighbors.Of(i)
	for _, j := range old {
		stamps[j] = was
	}
	stamps[i] = is
	kept, linked := found[:0], l.Bodies.Is(i, body.Linked)
	for _, j := range found {
		if stamps[j] == is || linked && l.Joined(i, j) {
			continue
		}
		if stamps[j] != was {
			l.Neighbors.Append(j, i)
		}
		stamps[j], kept = is, append(kept, j)
	}
	for _, j := range l.Neighbors.Of(i) {
		if stamps[j] == was {
			l.unlist(j, i)
		}
	}
	l.Neighbors.Set(i, kept)
}

// Joined reports whether a tie lets two bodies pass through each other, so that neither lists the other.
func (l *Lists) Joined(i, j int32) bool {
	return (l.Bodies.State(i) & l.Bodies.State(j)).Any(body.Linked) && l.Joints.Passes(i, joint.Side{Body: j})
}

// unlist takes j out of the neighbours of i.
func (l *Lists) unlist(i, j int32) {
	for k, neighbor := range l.Neighbors.Of(i) {
		if neighbor == j {
			l.Neighbors.RemoveAt(i, k)
			return
		}
	}
}

// FindFeatures lists the features of obstacles that body i can touch from within its skin, and notes
// whether it can cross into a zone.
func (l *Lists) FindFeatures(i int32, time float64) {
	s, radius, now := &l.Skins[i], l.Bodies.Motion[i].Radius, l.Clock.Time+time
	reach, near, cell := reachOf(radius, s.Width), body.State(0), &l.Bodies.Cell
	s.Expires, l.nearby = l.Obstacles.NearUntil(), l.nearby[:0]
	l.found = l.Obstacles.Near(l.found[:0], s.Center, reach)
	obstacles := len(l.found)
	for n := range obstacles {
		k := l.found[n]
		o := &l.Obstacles.All[k]
		if !o.Active || l.Bodies.Is(i, body.Linked) && l.Joints.Passes(i, joint.Side{Body: -1, Carrier: k + 1}) {
			continue
		}
		frame := o.PoseAt(now)
		if cell.Repeats {
			o.MoveBeside(&frame, s.Center, cell)
		}
		local, leeway, kind := o.Local(&frame, s.Center), 0.0, body.NearObstacle
		if o.Driven {
			leeway, kind = geom.Larger(s.Width, radius), body.NearObstacle|body.NearDriven
			free := leeway
			if cell.Repeats { // another image may be on its way
				free = geom.Larger(s.Width, geom.Smaller(leeway, l.spareRoom(i)-2*s.Width))
			} else if bounds, bounded := o.Shape.Bounds(); bounded {
				free = geom.Larger(free, math.Sqrt(bounds.Distance2(local))-reach)
			}
			s.Expires = geom.Smaller(s.Expires, now+o.TravelTime(free, local.Len()))
		}
		met := o.Shape
		if l.Bodies.Is(i, body.Solid) {
			met = o.ForSolids()
		}
		l.found = met.Near(l.found[:obstacles], local, reach+leeway)
		for _, number := range l.found[obstacles:] {
			l.nearby, near = append(l.nearby, scenery.Feature{Obstacle: k, Number: number}), near|kind
		}
	}
	if l.Zones.Borders(s.Center, s.Width*(1+Margin)) {
		near |= body.NearZone
	}
	l.Features.Set(i, l.nearby)
	l.Bodies.Surround(i, near)
}

// ExitTime returns a time, from now, before which a body stays within this skin. It may say while
// when the body stays for at least that long.
func (s *Skin) ExitTime(m *body.Motion, accel vec, while float64) float64 {
	offset, skin, latest := m.Position.Sub(s.Center), s.Width, geom.Never
	if !accel.IsZero() {
		size := accel.Len()
		aside := geom.Smaller(curveShare*skin, size*while*while/2)
		skin -= aside
		if aside == curveShare*s.Width {
			latest = math.Sqrt(2 * aside / size)
		}
	}
	room := skin*skin - offset.Len2()
	if room <= 0 {
		return 0
	}
	return geom.Smaller(latest, geom.FirstRoot(room, -2*offset.Dot(m.Velocity), -2*m.Velocity.Len2()))
}

// Tighten now and then shortens the lists of bodies that have slowed down in contact, since those
// are read in every substep.
func (l *Lists) Tighten() {
	if l.Clock.Substeps%tightenInterval != 0 {
		return
	}
	b := l.Bodies
	for i := range b.Len() {
		if b.State(i)&(body.Held|body.Asleep) == body.Held && l.Skins[i].Width > 1.5*l.usualSkin(i, b.Motion[i].Velocity.Len()) {
			l.Renew(i, 0)
			b.Invalidate(i)
		}
	}
	if l.Neighbors.Scattered() {
		l.backUp()
		l.Neighbors.Pack(&l.packing)
	}
}
