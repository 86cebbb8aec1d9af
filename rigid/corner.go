package rigid

import (
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/carom-sim/carom/rigid/internal/ledger"
	"github.com/carom-sim/carom/rigid/internal/lists"
	"github.com/carom-sim/carom/rigid/internal/pace"
	"github.com/carom-sim/carom/rigid/internal/store"
	"github.com/carom-sim/carom/rigid/internal/tally"
)

// A few tied bodies may need far shorter substeps than the rest of a large world. While nothing else
// can reach them within a step, they take it in a small world of their own, with its own error
// control, and the rest take it without them. Between steps the large world holds them as ever.

const (
	maxCorner   = 128 // bodies
	cornerShare = 4   // the world has at least this many times as many, and than minCornered
	minCornered = 8
	cornerPause = 16 // steps before one is looked for again, since making it costs a copy of the world
)

// corner is such a small world.
type corner struct {
	world *World // nil if there is none
	pause int

	// Scratch.
	members  []int32            // indices in the large world
	partners lists.Lists[int32] // what each body is tied to
	reaches  []float64
	marks    store.Marks
	ties     joint.Set // the large world's, while the corner's are out of it
	crossed  bool      // a zone counted one of its bodies, or a tie broke, which is for the large world to record
}

func (c *corner) copyFrom(from *corner) {
	c.pause = from.pause
	if from.world == nil {
		c.world = nil
		return
	}
	if c.world == nil {
		c.world = new(World)
	}
	c.world.CopyFrom(from.world)
}

// dissolveCorner leaves its bodies to the large world, which finds their contacts afresh.
func (w *World) dissolveCorner() {
	if w.corner.world != nil {
		w.corner.world, w.outdated.wiring = nil, true
	}
	w.corner.pause = cornerPause
}

// advanceCorner takes the corner through a step, if there is one and that is safe, and sets its
// bodies aside. It reports whether it did.
func (w *World) advanceCorner(length float64) (apart bool) {
	c := &w.corner
	if c.pause > 0 || !w.mayHaveCorner(length) {
		c.pause = max(c.pause-1, 0)
		if c.world != nil {
			w.dissolveCorner()
		}
		return false
	}
	w.keepOrder()
	outsiders := w.furthestFlight(length)
	if c.world == nil {
		w.findCorner(length, outsiders)
		w.makeCorner()
	}
	if c.world != nil {
		w.tryCorner(length)
	}
	if c.world == nil || c.world.failure != nil || c.crossed || !w.isAlone(outsiders) {
		w.waiting = w.waiting[:0]
		w.dissolveCorner()
		return false
	}
	w.setCornerAside()
	return true
}

// mayHaveCorner is false where all bodies act on each other, or where the scene changes within the step.
func (w *World) mayHaveCorner(length float64) bool {
	return w.bodies.Count >= cornerShare*minCornered && w.joints.Count() > 0 && !w.pairs.Materials.AnySticky &&
		!w.forces.Method.Textbook() && w.forces.Constant == 0 && w.forceFunc == nil &&
		w.outdated == outdated{} && w.clock.NextSwitch > w.clock.Time+2*length && !w.emitsBefore(w.clock.Time+length)
}

// furthestFlight bounds how far a body that is tied to nothing goes in a while: as far as the
// lightest would with the energy of them all, and twice that for what forces and obstacles add.
func (w *World) furthestFlight(while float64) float64 {
	b := &w.bodies
	var energy2, mass, invLightest float64
	for i := range b.Len() {
		if in := &b.Inertial[i]; !b.Is(i, body.Gone|body.Sprung|body.Linked) {
			energy2 += b.Motion[i].Velocity.Len2()/in.InvMass + b.Spin[i].Momentum.Len2()*in.InvInertia
			mass, invLightest = mass+1/in.InvMass, geom.Larger(invLightest, in.InvMass)
		}
	}
	return 2 * while * math.Sqrt(invLightest) * (math.Sqrt(energy2) + math.Sqrt(mass)*b.GravitySize*while)
}

// findCorner lists the tied bodies, with all that they may meet, where those are few.
func (w *World) findCorner(length, outsiders float64) {
	b, c := &w.bodies, &w.corner
	c.partners.Reset(int(b.Len()))
	w.joints.EachPair(func(i, j int32) {
		if j >= 0 {
			c.partners.Append(i, j)
			c.partners.Append(j, i)
		}
	})
	taken := c.marks.Next(int(b.Len()))
	refused, stamps, most := taken+1, c.marks.Stamps, min(maxCorner, b.Count/cornerShare)
	c.members = c.members[:0]
	w.joints.EachPair(func(first, _ int32) {
		if stamps[first] >= taken {
			return
		}
		from, fits := len(c.members), true
		stamps[first], c.members = taken, append(c.members, first)
		for next := from; fits && next < len(c.members); next++ {
			i := c.members[next]
			own := 2 * length * (b.Motion[i].Velocity.Len() + b.GravitySize*length)
			w.found = append(w.within(i, own+outsiders), c.partners.Of(i)...)
			for _, j := range w.found {
				fits = fits && stamps[j] != refused && len(c.members) <= most
				if fits && stamps[j] != taken {
					stamps[j], c.members = taken, append(c.members, j)
				}
			}
		}
		if !fits {
			for _, i := range c.members[from:] {
				stamps[i] = refused
			}
			c.members = c.members[:from]
		}
	})
}

// within returns the bodies that are no more than a gap from body i, and itself.
func (w *World) within(i int32, gap float64) []int32 {
	motion := w.bodies.Motion
	w.found = w.lists.Grid.Overlapping(w.found[:0], motion[i].Position, motion[i].Radius+gap)
	return slices.DeleteFunc(w.found, func(j int32) bool {
		return w.bodies.Cell.Shortest(geom.Displacement(motion[i].Position, motion[j].Position)).Len() > motion[i].Radius+motion[j].Radius+gap
	})
}

// makeCorner copies the world, less all but the members.
func (w *World) makeCorner() {
	c := &w.corner
	if len(c.members) == 0 {
		return
	}
	small := w.Clone()
	small.joints.Keep(func(t *joint.Tie) bool { return slices.Contains(c.members, t.A) })
	small.joints.LocateAll()
	kept := c.marks.Next(int(w.bodies.Len()))
	for _, i := range c.members {
		c.marks.Stamps[i] = kept
	}
	for i := range small.bodies.Len() {
		if c.marks.Stamps[i] != kept && !small.bodies.Buried(i) {
			small.bodies.Untie(i)
			small.bodies.Remove(i)
			small.bury(i)
		}
	}
	small.keepOrder()
	small.pace.Memory, small.emitters = pace.Memory{}, store.Table[emitter]{}
	small.tally.CopyFrom(&tally.Stage{On: w.tally.On})
	c.world = small.Clone() // which gives back the memory
	c.world.corner.pause = math.MaxInt
	w.pace.Restart()
}

// tryCorner steps the corner, and notes how far each of its bodies strays from where it was.
func (w *World) tryCorner(length float64) {
	c, small := &w.corner, w.corner.world
	c.members, c.reaches = c.members[:0], c.reaches[:0]
	for _, l := range small.bodies.Label {
		i, _ := w.bodies.IndexOf(l.ID)
		c.members, c.reaches = append(c.members, i), append(c.reaches, 0)
	}
	small.clock.Time, small.clock.Elapsed, small.book.Work, small.flight.Impacts = w.clock.Time, 0, ledger.Work{}, 0
	small.host, small.clock.Taken, small.tally.Sums = w, 1, tally.Sums{Loads: small.tally.Loads[:0]}
	small.connect()
	c.crossed = false
	for left := length; left > 0 && !c.crossed; {
		taken, err := small.substep(left)
		if err != nil {
			return
		}
		left -= taken
		for k, i := range c.members {
			m := &small.bodies.Motion[k]
			c.reaches[k] = max(c.reaches[k], geom.Displacement(m.Position, w.bodies.Motion[i].Position).Len()+m.Velocity.Len()*taken)
		}
	}
	c.crossed = c.crossed || small.outdated != outdated{} || small.clock.NextSwitch != w.clock.NextSwitch
}

// isAlone reports whether no other body could have met one of the corner's.
func (w *World) isAlone(outsiders float64) bool {
	c := &w.corner
	for k, i := range c.members {
		if slices.ContainsFunc(w.within(i, c.reaches[k]+outsiders), func(j int32) bool { return !slices.Contains(c.members, j) }) {
			return false
		}
	}
	return true
}

func (w *World) setCornerAside() {
	c, small, joints := &w.corner, w.corner.world, &w.joints
	w.known = false
	for _, i := range c.members {
		w.bodies.SetAside(i)
		w.contacts.Drop(i)
		w.flight.Drop(i)
	}
	c.ties.CopyFrom(joints)
	joints.Keep(func(t *joint.Tie) bool { return !w.bodies.Buried(t.A) })
	joints.LocateAll()
	w.book.Work.Add(&small.book.Work, 1)
	w.tally.Add(&small.tally.Sums, 1)
	w.flight.Impacts, w.clock.Taken = w.flight.Impacts+small.flight.Impacts, w.clock.Taken+small.clock.Taken-1
}

// rejoinCorner gives the large world the corner's bodies and ties, as they are at the end of the step.
func (w *World) rejoinCorner() {
	c, small, joints := &w.corner, w.corner.world, &w.joints
	c.ties.Update(joints, &small.joints)
	joints.CopyFrom(&c.ties)
	joints.LocateAll()
	for k, i := range c.members {
		w.bodies.TakeBack(i, &small.bodies, int32(k))
	}
	for _, i := range c.members {
		w.lists.Renew(i, 0)
	}
	w.known = false
}
