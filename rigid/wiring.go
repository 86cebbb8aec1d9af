package rigid

// wiringEdited notes a new spring or link. Its bodies are marked at once, so that removing one
// before the next step takes it along.
func (w *World) wiringEdited(t *tie, kind flag) {
	w.markTied(t, kind)
	w.outdated.wiring = true
	w.edited()
}

// unwired passes on the result of removing a spring or a link, which may have been what needed
// short substeps.
func (w *World) unwired(err error) error {
	if err == nil {
		w.outdated.wiring, w.division = true, division{}
		w.edited()
	}
	return err
}

// cutLoose removes the springs and links of a body.
func (w *World) cutLoose(id BodyID) {
	w.springs.keep(func(s *spring) bool { return s.def.A != id && s.def.B != id })
	w.links.keep(func(l *link) bool { return l.def.A != id && l.def.B != id })
	w.outdated.wiring = true
}

// locateEnds finds the bodies of every spring and link from their handles.
func (w *World) locateEnds() {
	for k := range w.springs.items {
		s := &w.springs.items[k]
		s.tie, _ = w.newTie(s.def.Ends)
	}
	for k := range w.links.items {
		l := &w.links.items[k]
		l.tie, _ = w.newTie(l.def.Ends)
		l.row.pair = pair{kind: byRod, a: l.a, b: l.b, source: int32(k)}
		if l.def.Kind == Rope {
			l.row.kind = byRope
		}
	}
}

// rewire works out again which bodies have springs, links and forces.
func (w *World) rewire() {
	w.locateEnds()
	for i, f := range w.flags {
		if f&(sprung|linked|forced) != 0 {
			w.flags[i] &^= sprung | linked | anchored | forced
			w.wake(int32(i))
		}
	}
	for k := range w.springs.items {
		w.markTied(&w.springs.items[k].tie, sprung)
	}
	for k := range w.links.items {
		w.markTied(&w.links.items[k].tie, linked)
	}
	for i, f := range w.flags {
		if f&gone == 0 {
			w.markForced(int32(i))
		}
	}
}

func (w *World) markTied(t *tie, kind flag) {
	mark := func(i int32, anchor vec) {
		if i < 0 {
			return
		}
		if w.flags[i] |= kind; !anchor.IsZero() {
			w.flags[i] |= anchored
		}
		w.wake(i)
	}
	mark(t.a, t.anchorA)
	mark(t.b, t.anchorB)
}

// markForced hands body i to the integrator, unless the parabola of uniform gravity is its answer.
func (w *World) markForced(i int32) {
	s, f := &w.settings, w.label[i].form
	if w.flags[i]&sprung != 0 || f != nil && !(f.force.IsZero() && f.torque.IsZero()) ||
		len(w.fluids) > 0 || s.Gravitation.Constant > 0 || w.forceFunc != nil || s.Integrator.firstOrder() {
		w.flags[i] |= forced
		w.anyWatched = true
		w.wake(i)
	}
}
