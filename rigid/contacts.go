package rigid

import (
	"iter"
	"sync"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

// settledContacts are those of a world in which every body sleeps. Its clones share them.
type settledContacts struct {
	once sync.Once
	all  []Contact
}

// Contacts yields the lasting contacts that bear a load. Asleep or not, they balance each body that is at rest;
// where a crowd sleeps that costs a solve, which a world that is all asleep does only once. The world must not
// be edited meanwhile.
func (w *World) Contacts() iter.Seq[Contact] {
	return func(yield func(Contact) bool) {
		w.ready()
		more := true
		visit := func(c Contact) { more = more && yield(c) }
		if s := w.settled; s != nil {
			s.once.Do(func() { w.eachContact(func(c Contact) { s.all = append(s.all, c) }) })
			for k := 0; k < len(s.all) && more; k++ {
				visit(s.all[k])
			}
		} else {
			w.eachContact(visit)
		}
		if more && w.corner.world != nil {
			w.corner.world.Contacts()(yield)
		}
	}
}

func (w *World) eachContact(visit func(Contact)) {
	w.tally.EachBalanced(func(r *touch.Row, force float64, friction vec) {
		if force <= 0 || w.bodies.StateOfBoth(r.A, r.B).Any(body.Edited) {
			return
		}
		var e touch.Encounter
		w.pairs.Observe(&e, &r.Pair, 0)
		visit(Contact{
			Meeting: w.meeting(&r.Pair), Point: w.bodies.Cell.Wrap(e.A.Position.Add(e.ArmA)).Array(), Normal: e.Normal.Array(),
			Force: force, Friction: friction.Array(), Torque: r.Torque.Scale(r.BorneRatio()).Array(), Sticking: r.Sticking,
			Surface: Surface(*w.pairs.SurfaceAt(&r.Pair, &e.Touch, new(touch.Surface))),
		})
	})
}

// fallAsleep is the last stage of a substep.
func (w *World) fallAsleep() {
	b, slept := &w.bodies, w.bodies.AllAsleep && !w.bodies.AnyEdited
	if w.tally.On {
		w.tally.BeforeSleep()
	}
	w.sleep.Update()
	if w.tally.On {
		w.tally.AfterSleep()
	}
	if !b.AllAsleep {
		w.settled = nil
	} else if !slept || w.settled == nil {
		w.settled = new(settledContacts)
	}
}
