package flight

import (
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/joint"
)

// predictStops looks for a joint of which the body is side A to reach a stop that the solver does not hold.
// Its whole group is planned again whenever one of them changes its path.
func (s *Stage) predictStops(p *prediction) {
	for _, id := range s.Joints.Of(p.body) {
		j := s.Joints.JointOf(id)
		if j == nil || !j.Limited || j.A != p.body || !s.Joints.Holds(id) {
			continue
		}
		for slot := uint8(joint.LowSlot); slot <= joint.HighSlot; slot++ {
			if j.Stopped&(1<<slot) == 0 {
				p.offer(s.stopTime(id, slot, p.now, p.time), event{kind: hitStop, other: id, partA: int32(slot)})
			}
		}
	}
}

// clearance returns how far a joint is from a stop at a time, and how fast that grows.
func (s *Stage) clearance(id int32, slot uint8, time float64) (gap, speed float64) {
	j, sides := s.Joints.JointOf(id), s.Joints.Sides(id)
	a, b := s.Joints.PoseAt(sides[0], time), s.Joints.PoseAt(sides[1], time)
	var r joint.Reading
	j.Read(&r, &a, &b, time)
	gap, way := j.Clearance(slot, r.Value)
	return gap, way * r.Speed
}

// stopTime returns when a joint reaches a stop, or never if that is not before until. Within a substep its
// coordinate turns back at most once.
func (s *Stage) stopTime(id int32, slot uint8, now, until float64) float64 {
	gap, speed := s.clearance(id, slot, now)
	if gap <= 0 && speed < 0 {
		return now
	}
	gap, last := s.clearance(id, slot, until)
	if gap >= 0 && speed < 0 && last > 0 {
		until = now + (until-now)*speed/(speed-last)
		gap, _ = s.clearance(id, slot, until)
	}
	if !(gap < 0) {
		return geom.Never
	}
	for range 50 {
		middle := (now + until) / 2
		if gap, _ = s.clearance(id, slot, middle); gap < 0 {
			until = middle
		} else {
			now = middle
		}
	}
	return now
}

// meetStop resolves the impact of a joint on its stop.
func (s *Stage) meetStop(i, id int32, slot uint8, now float64) {
	restitution := s.Joints.JointOf(id).Limits.Restitution
	s.trueLinkage(now, i)
	if _, speed := s.clearance(id, slot, now); speed < 0 {
		s.jerk(id, slot, restitution, now)
		s.Needs.Strike(now, s.Clock.Length)
	}
	s.charge(i, max(1-restitution*restitution, minCost), costlyHits, 0, now) // once it is jammed, the solver holds its stops
	s.replan(i, now)
}
