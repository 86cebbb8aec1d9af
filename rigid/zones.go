package rigid

import (
	"cmp"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/shape"
	"github.com/go-gl/mathgl/mgl64"
)

type zone struct {
	def         ZoneDef
	solid       shape.Shape
	position    vec
	orientation quat
	entered     int
	removedMass float64
}

// RandomPoint returns a point, uniform among those at least margin inside the region. Where the
// region is too thin for that, the point lies on its middle plane, its middle line or its centre.
func (r Region) RandomPoint(random *rand.Rand, margin float64) mgl64.Vec3 {
	for {
		p := vec{X: 2*random.Float64() - 1, Y: 2*random.Float64() - 1, Z: 2*random.Float64() - 1}
		if box, ok := r.Shape.(Box); ok {
			half := toVec(box.Size).Scale(0.5).Sub(vec{X: margin, Y: margin, Z: margin}).Max(vec{})
			p = toQuat(r.Orientation).Rotate(vec{X: p.X * half.X, Y: p.Y * half.Y, Z: p.Z * half.Z})
			return r.Position.Add(p.Array())
		}
		if ball, _ := r.Shape.(Sphere); p.Len2() <= 1 {
			return r.Position.Add(p.Scale(max(ball.Radius-margin, 0)).Array())
		}
	}
}

// AddZone adds a zone.
func (w *World) AddZone(def ZoneDef) (ZoneID, error) {
	var c checker
	if c.region(def.Region); c.err != nil {
		return ZoneID{}, c.err
	}
	z := zone{def: def, position: toVec(def.Region.Position), orientation: toQuat(def.Region.Orientation)}
	if box, ok := def.Region.Shape.(Box); ok {
		z.solid = newShape(Box{Size: box.Size})
	} else {
		z.solid = newShape(Sphere{Radius: def.Region.Shape.(Sphere).Radius})
	}
	id := ZoneID{w.zones.add(z)}
	for _, i := range w.roster.items {
		if i >= 0 && z.holds(w.motion[i].position) {
			w.noteCrossing(len(w.zones.items)-1, i, 0)
		}
	}
	w.outdated.surroundings = true
	return id, nil
}

// RemoveZone removes a zone.
func (w *World) RemoveZone(id ZoneID) error { return w.zones.remove(id.handle) }

// Zones yields every zone in the order added. Each costs a pass over the bodies.
func (w *World) Zones() iter.Seq[Zone] {
	return states(&w.zones, func(k int) Zone {
		z := &w.zones.items[k]
		state := Zone{ID: ZoneID{w.zones.handles[k]}, Def: z.def, Entered: z.entered, Mass: z.removedMass}
		for _, i := range w.roster.items {
			if i >= 0 && z.holds(w.motion[i].position) {
				state.Inside, state.Mass = state.Inside+1, state.Mass+w.label[i].mass
			}
		}
		return state
	})
}

// nearest measures the zone's surface from a point, with the normal in world axes.
func (z *zone) nearest(point vec) shape.Nearest {
	n := z.solid.Nearest(0, z.orientation.Unrotate(point.Sub(z.position)))
	n.Normal = z.orientation.Rotate(n.Normal)
	return n
}

func (z *zone) holds(point vec) bool { return z.nearest(point).Distance <= 0 }

// enterZones counts a body that has been placed, or moved by hand from before.
func (w *World) enterZones(i int32, before *vec) {
	for k := range w.zones.items {
		if z := &w.zones.items[k]; z.holds(w.motion[i].position) && (before == nil || !z.holds(*before)) {
			w.noteCrossing(k, i, 0)
		}
	}
}

// removeThoseInZones takes out the bodies that were placed in a zone that removes.
func (w *World) removeThoseInZones() {
	for k := range w.zones.items {
		z := &w.zones.items[k]
		for i := int32(0); z.def.Remove && int(i) < len(w.flags); i++ {
			if f := w.flags[i]; f&gone == 0 && (f&fresh != 0 || w.outdated.surroundings) && z.holds(w.motion[i].position) {
				z.removedMass += w.label[i].mass
				w.flags[i] |= gone
				w.discard(i)
			}
		}
	}
}

// crossZones follows body i's centre from where it last was up to a time, and notes each zone that
// it enters on the way. It goes no further than the first that removes it.
func (w *World) crossZones(i int32, until float64) {
	m, accel := &w.motion[i], w.accelOf(i)
	if w.flags[i]&gone != 0 || until == m.time {
		return
	}
	removal, remover := never, -1
	for k := range w.zones.items {
		if z := &w.zones.items[k]; z.def.Remove {
			if time := z.entryTime(m, accel, until); time < removal {
				removal, remover = time, k
			}
		}
	}
	for k := range w.zones.items {
		if z := &w.zones.items[k]; !z.def.Remove {
			if time := z.entryTime(m, accel, until); time != never && time <= removal {
				w.noteCrossing(k, i, time)
			}
		}
	}
	if remover >= 0 {
		w.noteCrossing(remover, i, removal)
		w.zones.items[remover].removedMass += w.label[i].mass
		w.flags[i] |= gone
		w.version[i]++
		w.departed = append(w.departed, i)
	}
}

// entryTime returns when a path that starts outside the zone enters it, or never if that is not by
// until. The zone is convex, so the search is that for an impact with no radius.
func (z *zone) entryTime(start *motion, accel vec, until float64) float64 {
	n, end := z.nearest(start.position), *start
	end.advance(accel, until)
	travel := (start.velocity.Len() + end.velocity.Len()) * (until - start.time)
	if n.Distance <= 0 || n.Distance > travel {
		return never
	}
	endsInside, m := z.holds(end.position), *start
	for range maxAdvances {
		if n.Distance <= 1e-12*travel+4*epsilon*sumAbs(m.position) {
			if endsInside || until-m.time > sameTime*(until-start.time) && m.time > start.time {
				return m.time
			}
			if m.time == start.time && m.velocity.Dot(n.Normal) < 0 { // through a thin zone, from its very edge
				return m.time
			}
			break
		}
		time := m.time + geom.FirstRoot(n.Distance, m.velocity.Dot(n.Normal), accel.Dot(n.Normal))
		if time > until {
			break
		}
		m = *start
		m.advance(accel, time)
		n = z.nearest(m.position)
	}
	if endsInside {
		return until
	}
	return never
}

func (w *World) noteCrossing(k int, i int32, time float64) {
	z, l := &w.zones.items[k], &w.label[i]
	z.entered++
	w.crossings = append(w.crossings, Crossing{w.time + time, ZoneID{w.zones.handles[k]}, BodyID{l.id}, z.def.Name, l.name, l.mass})
}

// reportCrossings tells of this substep's crossings in time order, and takes out removed bodies.
func (w *World) reportCrossings() {
	if w.onCrossing != nil {
		slices.SortStableFunc(w.crossings, func(a, b Crossing) int { return cmp.Compare(a.Time, b.Time) })
		for _, c := range w.crossings {
			w.onCrossing(c)
		}
	}
	for _, i := range w.departed {
		w.discard(i)
	}
	w.crossings, w.departed = w.crossings[:0], w.departed[:0]
}
