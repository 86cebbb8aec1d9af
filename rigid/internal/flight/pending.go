package flight

import (
	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/work"
)

// pending is the bodies whose paths the event in hand has changed. They are predicted together once it is over,
// so each pair of them is searched once, and threads can share the work.
type pending struct {
	bodies  []int32
	now     float64
	perPart int
}

// unknown is the time that is due for a pending body.
const unknown = -1

// spheresPerPart take about as long to predict as one solid, which is worth handing to a thread.
const spheresPerPart = 12

// schedule has the next event of body i, which has been moved to now, found again.
func (s *Stage) schedule(i int32) {
	if s.due[i] != unknown {
		s.due[i], s.pending.bodies = unknown, append(s.pending.bodies, i)
		s.Bodies.AwaitPrediction(i)
	}
}

func (s *Stage) predictPending(now float64) {
	b, p := s.Bodies, &s.pending
	p.now, p.perPart = now, spheresPerPart
	if b.AnySolid {
		p.perPart = 1
	}
	s.Frames.Renew(p.bodies)
	if len(p.bodies) <= p.perPart || b.Workers() == 1 {
		s.predictEach(p.bodies)
	} else {
		work.Run(b.Workers(), (len(p.bodies)+p.perPart-1)/p.perPart, (*predictingPending)(s))
	}
	for _, i := range p.bodies {
		b.Predicted(i)
		if s.due[i] < s.Clock.Length {
			s.calendar.Add(s.due[i], i)
		}
	}
	p.bodies = p.bodies[:0]
}

func (s *Stage) predictEach(bodies []int32) {
	for _, i := range bodies {
		if s.Bodies.Is(i, body.Gone) {
			s.due[i] = geom.Never
		} else {
			s.predict(i, s.pending.now)
		}
	}
}

// predictingPending is the job of predictPending.
type predictingPending Stage

func (job *predictingPending) Do(part, _ int) {
	p := &job.pending
	(*Stage)(job).predictEach(p.bodies[part*p.perPart : min((part+1)*p.perPart, len(p.bodies))])
}
