package rigid

import (
	"iter"
	"slices"

	"github.com/carom-sim/carom/rigid/internal/clock"
	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/go-gl/mathgl/mgl64"
)

func (w *World) newTie(name string, tag any, ends Ends, length float64) (joint.Tie, error) {
	w.ready()
	t := joint.Tie{
		Name: name, Tag: tag, Length: length, BodyA: ends.A.handle, BodyB: ends.B.handle, B: -1,
		AnchorA: toVec(ends.AnchorA), AnchorB: toVec(ends.AnchorB),
	}
	var c checker
	t.A, c.err = w.indexOf(ends.A)
	if c.err == nil && ends.B != (BodyID{}) {
		t.B, c.err = w.indexOf(ends.B)
	}
	if c.err == nil && ends.Obstacle != (ObstacleID{}) {
		var k int
		k, c.err = find(&w.obstacleDefs, ends.Obstacle.handle)
		t.Carrier = int32(k) + 1
		if t.B >= 0 {
			c.fail("Obstacle", "must not be given as well as B")
		}
	}
	if ends.A == ends.B {
		c.fail("B", "must not be the same body as A")
	}
	c.vector("AnchorA", ends.AnchorA)
	c.vector("AnchorB", ends.AnchorB)
	if c.err == nil {
		w.joints.ChooseImage(&t)
	}
	return t, c.err
}

func (w *World) endsOf(t *joint.Tie) Ends {
	ends := Ends{A: BodyID{t.BodyA}, B: BodyID{t.BodyB}, AnchorA: t.AnchorA.Array(), AnchorB: t.AnchorB.Array()}
	if t.Carrier > 0 {
		ends.Obstacle.handle = w.obstacleDefs.Handles[t.Carrier-1]
	}
	return ends
}

// Span returns where two ends are in the world now. In a periodic cell B is its image that is nearest to A, which
// is the one that a new spring or link holds from then on.
func (w *World) Span(ends Ends) (from, to mgl64.Vec3, err error) {
	t, err := w.newTie("", nil, ends, 0)
	if err != nil {
		return from, to, err
	}
	from, to = w.span(&t)
	return from, to, nil
}

// span takes a tie whose indices may be out of date.
func (w *World) span(given *joint.Tie) (from, to mgl64.Vec3) {
	a, b := w.joints.PosesNow(given)
	if cell := &w.bodies.Cell; cell.Repeats {
		wrapped := cell.Wrap(a.Position)
		a.Position, b.Position = wrapped, b.Position.Add(given.Image).Sub(a.Position).Add(wrapped)
	}
	return a.Position.Add(a.Orientation.Rotate(given.AnchorA)).Array(), b.Position.Add(b.Orientation.Rotate(given.AnchorB)).Array()
}

// PathLength returns the length now of the path from A over some pulleys to B.
func (w *World) PathLength(ends Ends, via *Route) (float64, error) {
	t, err := w.newTie("", nil, ends, 0)
	c := checker{err}
	l := joint.Link{Tie: t, Via: w.newPulleys(&c, via)}
	if c.err != nil {
		return 0, c.err
	}
	w.joints.ChooseImages(&l)
	return w.joints.PathNow(&l), nil
}

func (w *World) newPulleys(c *checker, via *Route) (pulleys []joint.Pulley) {
	for k := 0; via != nil && k < len(*via); k++ {
		p := (*via)[k]
		if c.err == nil && p.Body != (BodyID{}) {
			_, c.err = w.indexOf(p.Body)
		}
		c.within("Via", k, func(c *checker) { c.vector(".Anchor", p.Anchor) })
		pulleys = append(pulleys, joint.Pulley{Body: p.Body.handle, Anchor: toVec(p.Anchor)})
	}
	return pulleys
}

// wiringEdited notes a new spring or link. Its bodies are marked at once, so that removing one
// before the next step takes it along.
func (w *World) wiringEdited() {
	w.outdated.wiring = true
	w.edited()
}

// unwired passes on the result of removing a spring or a link, which may have been what needed
// short substeps.
func (w *World) unwired(_ int, err error) error {
	if err == nil {
		w.ready()
		w.pace.Restart()
		w.wiringEdited()
	}
	return err
}

func (w *World) newSpring(def SpringDef) (joint.Spring, error) {
	t, err := w.newTie(def.Name, def.Tag, def.Ends, def.Length)
	c := checker{err}
	c.notNegative("Length", def.Length)
	c.notNegative("Stiffness", def.Stiffness)
	c.notNegative("Damping", def.Damping)
	return joint.Spring{Tie: t, Stiffness: def.Stiffness, Damping: def.Damping}, c.err
}

// AddSpring adds a spring.
func (w *World) AddSpring(def SpringDef) (SpringID, error) {
	s, err := w.newSpring(def)
	if err != nil {
		return SpringID{}, err
	}
	w.beginEdit()
	w.joints.MarkSpring(&s.Tie)
	w.wiringEdited()
	return SpringID{w.joints.Springs.Add(s)}, nil
}

// SetSpring replaces a spring, keeping its handle. Moving a fixed end is cheap enough for every step.
func (w *World) SetSpring(id SpringID, def SpringDef) error {
	k, err := find(&w.joints.Springs, id.handle)
	if err != nil {
		return err
	}
	s, err := w.newSpring(def)
	if err != nil {
		return err
	}
	w.beginEdit()
	old := &w.joints.Springs.Items[k]
	if old.BodyA != s.BodyA || old.BodyB != s.BodyB || old.Carrier != s.Carrier || old.AnchorA != s.AnchorA || s.B >= 0 && old.AnchorB != s.AnchorB {
		w.joints.MarkSpring(&s.Tie)
		w.wiringEdited()
	}
	*old, w.byKind = s, w.byKind[:0]
	return nil
}

// RemoveSpring removes a spring.
func (w *World) RemoveSpring(id SpringID) error {
	w.beginEdit()
	return w.unwired(remove(&w.joints.Springs, id.handle))
}

// Spring returns the state of a spring.
func (w *World) Spring(id SpringID) (Spring, error) {
	return stateOf(&w.joints.Springs, id.handle, w.springState)
}

// Springs yields every spring in the order added.
func (w *World) Springs() iter.Seq[Spring] { return states(&w.joints.Springs, w.springState) }

func (w *World) springState(k int) Spring {
	s := &w.joints.Springs.Items[k]
	def := SpringDef{s.Name, s.Tag, w.endsOf(&s.Tie), s.Length, s.Stiffness, s.Damping}
	w.ready()
	from, to := w.span(&s.Tie)
	var line joint.Line
	w.joints.MeasureNow(&line, &s.Tie)
	return Spring{SpringID{w.joints.Springs.Handles[k]}, def, from, to, s.Tension(&line)}
}

// newLink also notes a good link on its bodies.
func (w *World) newLink(def LinkDef) (joint.Link, error) {
	t, err := w.newTie(def.Name, def.Tag, def.Ends, def.Length)
	l := joint.Link{Tie: t, Duty: w.joints.NewDuty(clock.Period(def.Period)), Rope: def.Kind == Rope}
	c := checker{err}
	if def.Kind != Rod && def.Kind != Rope {
		c.fail("Kind", "must be Rod or Rope, not %d", def.Kind)
	}
	l.Via = w.newPulleys(&c, def.Via)
	if len(l.Via) > 0 {
		l.Route = new(slices.Clone(*def.Via))
		if def.Kind == Rod {
			c.fail("Via", "is only for a rope")
		}
	}
	c.positive("Length", def.Length)
	c.period(def.Period)
	if c.err == nil {
		w.joints.ChooseImages(&l)
		w.joints.MarkLink(&l)
		w.wiringEdited()
		w.clock.NextSwitch = 0
	}
	return l, c.err
}

// AddLink adds a rod or a rope. One that is placed at another length is eased to its own.
func (w *World) AddLink(def LinkDef) (LinkID, error) {
	l, err := w.newLink(def)
	if err != nil {
		return LinkID{}, err
	}
	return LinkID{w.joints.Links.Add(l)}, nil
}

// SetLink replaces a link, keeping its handle.
func (w *World) SetLink(id LinkID, def LinkDef) error {
	k, err := find(&w.joints.Links, id.handle)
	if err != nil {
		return err
	}
	l, err := w.newLink(def)
	if err == nil {
		w.joints.Release(&w.joints.Links.Items[k])
		w.joints.Links.Items[k] = l
	}
	return err
}

// RemoveLink removes a link.
func (w *World) RemoveLink(id LinkID) error {
	if k, found := w.joints.Links.Find(id.handle); found {
		w.beginEdit()
		w.joints.Release(&w.joints.Links.Items[k])
	}
	return w.unwired(remove(&w.joints.Links, id.handle))
}

// Link returns the state of a link.
func (w *World) Link(id LinkID) (Link, error) {
	return stateOf(&w.joints.Links, id.handle, w.linkState)
}

// Links yields every link in the order added.
func (w *World) Links() iter.Seq[Link] { return states(&w.joints.Links, w.linkState) }

func (w *World) linkState(k int) Link {
	l := &w.joints.Links.Items[k]
	def := LinkDef{l.Name, l.Tag, Rod, w.endsOf(&l.Tie), l.Length, Period(l.Period), nil}
	def.Via, _ = l.Route.(*Route)
	if l.Rope {
		def.Kind = Rope
	}
	state := Link{ID: LinkID{w.joints.Links.Handles[k]}, Def: def, Active: w.clock.Within(l.Period), Torn: l.Broken, Stretch: l.Stretch}
	w.ready()
	state.From, state.To = w.span(&l.Tie)
	if state.Active {
		state.Tension = l.Mean.Along
	}
	return state
}
