package rigid

import (
	"iter"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/go-gl/mathgl/mgl64"
)

// tie is the two ends of a spring or a link, as the step needs them.
type tie struct {
	a, b             int32 // b is −1 for the world; valid unless the wiring is outdated
	anchorA, anchorB vec
}

type spring struct {
	def SpringDef
	tie
}

type link struct {
	def LinkDef
	tie
	active bool
	row    contact
}

// measure returns the line between the ends. Its normal points from A to B, the way that tension
// pulls A, and its gap is the distance between them.
func (t *tie) measure(a, b *pose) touch {
	armA, armB := a.orientation.Rotate(t.anchorA), b.orientation.Rotate(t.anchorB)
	normal, distance := geom.Displacement(b.position, a.position).Add(armB).Sub(armA).Direction()
	return touch{normal: normal, gap: distance, armA: armA, armB: armB, velocity: a.velocityAt(armA).Sub(b.velocityAt(armB))}
}

// measure gives as the gap how much longer the link could get.
func (l *link) measure(a, b *pose) touch {
	t := l.tie.measure(a, b)
	t.gap, t.size = l.def.Length-t.gap, l.def.Length
	return t
}

func (s *spring) tension(t *touch) float64 {
	return s.def.Stiffness*(t.gap-s.def.Length) - s.def.Damping*t.velocity.Dot(t.normal)
}

func (w *World) newTie(ends Ends) (tie, error) {
	t := tie{b: -1, anchorA: toVec(ends.AnchorA), anchorB: toVec(ends.AnchorB)}
	var c checker
	if t.a, c.err = w.indexOf(ends.A); c.err == nil && ends.B != (BodyID{}) {
		t.b, c.err = w.indexOf(ends.B)
	}
	if ends.A == ends.B {
		c.fail("B", "must not be the same body as A")
	}
	c.vector("AnchorA", ends.AnchorA)
	c.vector("AnchorB", ends.AnchorB)
	return t, c.err
}

// Span returns where two ends are in the world now.
func (w *World) Span(ends Ends) (from, to mgl64.Vec3, err error) {
	t, err := w.newTie(ends)
	if err != nil {
		return from, to, err
	}
	a, b := w.fullPose(t.a), w.fullPose(t.b)
	return a.position.Add(a.orientation.Rotate(t.anchorA)).Array(), b.position.Add(b.orientation.Rotate(t.anchorB)).Array(), nil
}

func (w *World) newSpring(def SpringDef) (spring, error) {
	t, err := w.newTie(def.Ends)
	c := checker{err}
	c.notNegative("Length", def.Length)
	c.notNegative("Stiffness", def.Stiffness)
	c.notNegative("Damping", def.Damping)
	return spring{def, t}, c.err
}

// AddSpring adds a spring.
func (w *World) AddSpring(def SpringDef) (SpringID, error) {
	s, err := w.newSpring(def)
	if err != nil {
		return SpringID{}, err
	}
	w.wiringEdited(&s.tie, sprung)
	return SpringID{w.springs.add(s)}, nil
}

// SetSpring replaces a spring, keeping its handle. Moving a fixed end is cheap enough for every step.
func (w *World) SetSpring(id SpringID, def SpringDef) error {
	k, err := w.springs.find(id.handle)
	if err != nil {
		return err
	}
	s, err := w.newSpring(def)
	if err != nil {
		return err
	}
	old := &w.springs.items[k]
	if old.def.A != def.A || old.def.B != def.B || old.anchorA != s.anchorA || s.b >= 0 && old.anchorB != s.anchorB {
		w.wiringEdited(&s.tie, sprung)
	}
	*old, w.byKind = s, w.byKind[:0]
	return nil
}

// RemoveSpring removes a spring.
func (w *World) RemoveSpring(id SpringID) error { return w.unwired(w.springs.remove(id.handle)) }

// Spring returns the state of a spring.
func (w *World) Spring(id SpringID) (Spring, error) {
	return stateOf(&w.springs, id.handle, w.springState)
}

// Springs yields every spring in the order added.
func (w *World) Springs() iter.Seq[Spring] { return states(&w.springs, w.springState) }

func (w *World) springState(k int) Spring {
	s := &w.springs.items[k]
	from, to, _ := w.Span(s.def.Ends)
	t := w.measureNow(s.def.Ends)
	return Spring{SpringID{w.springs.handles[k]}, s.def, from, to, s.tension(&t)}
}

// measureNow measures valid ends between steps.
func (w *World) measureNow(ends Ends) touch {
	t, _ := w.newTie(ends)
	a, b := w.fullPose(t.a), w.fullPose(t.b)
	return t.measure(&a, &b)
}

func (w *World) newLink(def LinkDef) (link, error) {
	t, err := w.newTie(def.Ends)
	c := checker{err}
	if def.Kind != Rod && def.Kind != Rope {
		c.fail("Kind", "must be Rod or Rope, not %d", def.Kind)
	}
	c.positive("Length", def.Length)
	if c.period(def.Period); c.err == nil {
		w.wiringEdited(&t, linked)
		w.nextSwitch = 0
	}
	return link{def: def, tie: t, active: w.activeNow(def.Period)}, c.err
}

// AddLink adds a rod or a rope. One that is placed at another length is eased to its own.
func (w *World) AddLink(def LinkDef) (LinkID, error) {
	l, err := w.newLink(def)
	if err != nil {
		return LinkID{}, err
	}
	return LinkID{w.links.add(l)}, nil
}

// SetLink replaces a link, keeping its handle.
func (w *World) SetLink(id LinkID, def LinkDef) error {
	k, err := w.links.find(id.handle)
	if err != nil {
		return err
	}
	l, err := w.newLink(def)
	if err == nil {
		w.links.items[k] = l
	}
	return err
}

// RemoveLink removes a link.
func (w *World) RemoveLink(id LinkID) error { return w.unwired(w.links.remove(id.handle)) }

// Link returns the state of a link.
func (w *World) Link(id LinkID) (Link, error) { return stateOf(&w.links, id.handle, w.linkState) }

// Links yields every link in the order added.
func (w *World) Links() iter.Seq[Link] { return states(&w.links, w.linkState) }

func (w *World) linkState(k int) Link {
	l := &w.links.items[k]
	state := Link{ID: LinkID{w.links.handles[k]}, Def: l.def, Active: w.activeNow(l.def.Period), Torn: l.row.loose}
	if state.From, state.To, _ = w.Span(l.def.Ends); state.Active {
		state.Tension = l.row.force
	}
	return state
}
