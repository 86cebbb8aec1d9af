package solver

import (
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/store"
	"github.com/carom-sim/carom/rigid/internal/wide"
)

// Pin holds a point of one body to a point of another. It is a ball joint in a net that is too large for the
// elimination. Its three equations are swept as one, which passes a force on far sooner than three axes would.
type Pin struct {
	A, B       int32
	ArmA, ArmB vec
	Velocity   vec // of A's point relative to B's, that it aims for
	Impulse    vec // on A: a first guess, and then the result

	last vec
	mass geom.Sym // the impulse that undoes a unit of velocity
}

// PinVelocity returns that of a pin's point on A, relative to B's.
func (s *System) PinVelocity(p *Pin) vec {
	a, b := &s.Bodies[p.A], &s.Bodies[p.B]
	return a.Velocity.Sub(b.Velocity).Add(a.Spin.Cross(p.ArmA)).Sub(b.Spin.Cross(p.ArmB))
}

func (s *System) startPin(p *Pin) {
	s.findMobility(&p.mass, p.A, p.B, p.ArmA, p.ArmB)
	p.mass.Invert()
	s.push(p.A, p.B, p.ArmA, p.ArmB, p.Impulse)
}

// beginPins is their part of Begin.
func (s *System) beginPins() (energy float64) {
	s.pinsPacked = wide.Enabled && len(s.Pins) > 0 && s.pinBatches.schedule(s)
	for i := range s.Pins {
		p := &s.Pins[i]
		p.last, energy = p.Impulse, energy+p.Impulse.Len2()/p.mass.XX
		if s.pinsPacked {
			b, lane := locate(s.pinBatches.all, s.pinBatches.places[i])
			b.aim(lane, p)
		}
	}
	return energy
}

func (s *System) sweepPins(weight float64) float64 {
	if t := &s.pinBatches; s.pinsPacked {
		sweepPinsWide(&t.all[0], len(t.all), &s.Bodies[0], &t.changes[0], weight)
		return t.total()
	}
	var sum changes
	for i := range s.Pins {
		p := &s.Pins[i]
		lacking := p.Velocity.Sub(s.PinVelocity(p))
		added := p.mass.Apply(lacking)
		p.Impulse, p.last = p.Impulse.AddScaled(p.Impulse.Sub(p.last), weight).Add(added), p.Impulse
		s.push(p.A, p.B, p.ArmA, p.ArmB, added)
		sum = sum.with(added.Dot(lacking))
	}
	return sum.total()
}

func (s *System) endPins() {
	for i := 0; s.pinsPacked && i < len(s.Pins); i++ {
		b, lane := locate(s.pinBatches.all, s.pinBatches.places[i])
		s.Pins[i].Impulse = b.impulse.get(lane)
	}
}

// pinBatch is up to four pins that share no moving body, laid out for the AVX2 kernel.
type pinBatch struct {
	a, b                    [lanes]int32
	armA, armB              vectors
	velocity, impulse, last vectors
	mass, tensorA, tensorB  tensors
}

// pinBatches are to sweepPins what batches are to sweepRows.
type pinBatches struct {
	timetable
	all []pinBatch
}

// schedule puts the pins in their places, unless they have them. It reports whether enough go side by side.
func (t *pinBatches) schedule(s *System) bool {
	if len(t.places) > 0 {
		return t.pays()
	}
	t.place(s, len(s.Pins), func(i int) (a, b int32) { return s.Pins[i].A, s.Pins[i].B })
	store.Resize(&t.all, len(t.filled))
	idle := Pin{A: s.Ground, B: s.Ground}
	for k, filled := range t.filled {
		for lane := int32(filled); lane < lanes; lane++ {
			t.all[k].put(lane, &idle, s.Tensors)
			t.all[k].aim(lane, &idle)
		}
	}
	for i := range s.Pins {
		b, lane := locate(t.all, t.places[i])
		b.put(lane, &s.Pins[i], s.Tensors)
	}
	return t.pays()
}

func (b *pinBatch) put(lane int32, p *Pin, inverse []geom.Sym) {
	lane &= lanes - 1
	b.a[lane], b.b[lane] = p.A, p.B
	b.armA.set(lane, p.ArmA)
	b.armB.set(lane, p.ArmB)
	b.mass.set(lane, &p.mass)
	b.tensorA.set(lane, &inverse[p.A])
	b.tensorB.set(lane, &inverse[p.B])
}

func (b *pinBatch) aim(lane int32, p *Pin) {
	lane &= lanes - 1
	b.velocity.set(lane, p.Velocity)
	b.impulse.set(lane, p.Impulse)
	b.last.set(lane, p.Impulse)
}
