package hold

import (
	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/carom-sim/carom/rigid/internal/ledger"
)

// addStraightTies adds the ties of a crowd at the geometry of the start. Each aims for the speed that makes
// up for what coasting on would add to its error.
func (s *islandSolver) addStraightTies() {
	ties := s.ties
	if !s.jammed && s.isVast(ties) {
		ties = s.addPins()
	}
	s.listTies(ties, nil)
	s.addAxes(&s.first, s.dt)
	if s.jammed {
		s.lockForJam()
		return
	}
	for n := range s.placedTies {
		t := &s.placedTies[n]
		s.equateCoasted(t, false)
		s.bound(t, true)
		for k := t.axes.First; k < t.axes.End; k++ {
			q, its := &s.first.List[k], &s.aims[k]
			its.carried = s.carried(t, &s.first, k, s.now)
			its.offset = its.carried - s.unloaded(t, k)
			if q.Role == joint.Lock || q.Role == joint.Stop {
				its.end = q.Speed + t.duty.Yields[q.Slot].Speed - (s.later.List[k].Error-q.Error)/s.dt
			}
			if q.Role == joint.Stop {
				its.end -= geom.Larger(q.Error, 0) / s.dt
			}
			s.system.Axes[k].Speed = its.end - its.offset
		}
	}
}

// equateCoasted equates a tie where its bodies would end, flying straight at the velocities that they had or have been solved for.
func (s *islandSolver) equateCoasted(t *placedTie, solved bool) {
	poses := s.later.Poses(len(t.sides))
	for k, side := range t.sides {
		if side.Body < 0 {
			s.Joints.FillPose(&poses[k], side, s.now+s.dt)
			continue
		}
		s.Joints.FillPose(&poses[k], side, s.now)
		if b := &s.system.Bodies[t.slots[k]]; solved {
			poses[k].Velocity, poses[k].Spin = b.Velocity, b.Spin
		}
		s.coast(&poses[k])
	}
	s.Joints.Equate(&s.later, t.id, s.now+s.dt)
}

// lockForJam has the ties that cannot yield to an impact hold the speeds that they should have. Ropes may take up their slack.
func (s *islandSolver) lockForJam() {
	for n := range s.placedTies {
		t := &s.placedTies[n]
		for k := t.axes.First; k < t.axes.End; k++ {
			q, a := &s.first.List[k], &s.system.Axes[k]
			switch {
			case s.Joints.IsRope(t.id):
				a.High, a.Speed = geom.Never, -geom.Larger(q.Error, 0)/s.dt
			case q.Rigid():
				a.Lock()
				a.Speed = q.Speed * float64(geom.Bit(q.Role == joint.Drive))
			}
			s.aims[k].carried = s.carried(t, &s.first, k, s.now)
			a.Speed -= s.aims[k].carried
		}
	}
}

// coast takes a pose to the end of the solve, were its velocities to stay as they are.
func (s *islandSolver) coast(p *body.Pose) {
	p.Position, p.Orientation = p.Position.AddScaled(p.Velocity, s.dt), p.Orientation.Turn(p.Spin.Scale(s.dt))
}

// keepStraightTies keeps and books the ties of a crowd, and aims the repair at the gaps that they will have.
func (s *islandSolver) keepStraightTies() {
	s.bookStraightTies()
	s.later.Clear()
	for n := range s.placedTies {
		t := &s.placedTies[n]
		s.equateCoasted(t, true)
		for k := t.axes.First; k < t.axes.End; k++ {
			s.first.List[k].Error = s.later.List[k].Error
			if s.soft {
				s.first.List[k].Error -= s.yielding(t, k) * s.dt
			}
		}
	}
	s.keepYields(true)
	s.keepTies(&s.first)
	s.pinForRepair(&s.first)
	s.holdIdleStops()
	s.aimTieRepair(&s.first)
}

// bookStraightTies books the ties' work by what each is. The sums over the bodies count their turning as
// friction and the rest as impacts, which is right only for locks and stops.
func (s *islandSolver) bookStraightTies() {
	for n := range s.placedTies {
		t := &s.placedTies[n]
		for k := t.axes.First; k < t.axes.End; k++ {
			impulse, terms := s.system.Axes[k].Impulse, t.termsOf(&s.first, k)
			var pushing, turning float64
			for place, side := range t.sides {
				if slot := s.slotOf(side.Body); side.Body >= 0 {
					pushing += impulse * terms[place].Linear().Dot(s.meanVelocity(side.Body, slot))
					turning += impulse * terms[place].Angular().Dot(s.meanSpin(side.Body, slot))
				}
			}
			carried := impulse * s.aims[k].carried
			s.work.Add(&ledger.Work{Supplied: -carried, Impacts: pushing, Friction: turning}, 1)
			switch own := pushing + turning + carried; s.first.List[k].Role {
			case joint.Drive:
				s.work.Supplied += own
			case joint.Friction:
				s.work.Friction -= own
			default:
				s.work.Impacts -= own
			}
		}
	}
}
