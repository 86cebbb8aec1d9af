package pace

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/ledger"
)

// The errors of the accepted substeps add up to a debt, which is kept within a band about zero. A
// substep may use a share of the room that is left on its side. So errors that cancel, as Verlet's
// do round an orbit, cost few substeps, and those that mount up are soon made small.
const (
	band       = 4e-4   // of the energy in play
	roomShare  = 0.25   // that one substep may use
	crowdRoom  = 1.6e-4 // of the energy in play: the room that a crowd always has
	leastShare = 1e-9   // of the energy in play, that it may always use
	memory     = 14_400 // steps in which the debt fades by 1/e: a minute at the default step

	// The energy in play is the most that motion and springs have held. Among attracting bodies it is
	// their mean, since a close pass says little of what binds an orbit. It is at least what has been
	// lost, and this share of what they hold now and of the bodies' lift.
	leastInPlay = 0.01

	// An elastic bounce that holds less than this share of what has been lost of late is dropped as any other is. A
	// heap of elastic balls that something else has cooled would otherwise rattle for ever, ever faster.
	negligibleShare = 1e-6

	aim           = 0.4  // of the error allowed, which leaves few substeps to be tried again
	easing        = 0.2  // the most by which a substep is longer than the last, since an error may be passing through zero
	crowdEasing   = 0.05 // the same with a crowd
	stubbornShare = 0.01 // errors that differ by less are the same
)

// Shortening costs time, which is counted in sweeps of one row so that every machine gives the same
// result. A step's income takes about as long as the default step lasts.
const (
	income     = 60_000
	savings    = 64 * income // for a hard moment
	stiffRatio = 16          // times what the rates ask for is always allowed, or a stiff scene would have no control at all
	itemEffort = 20          // of a body, a spring or a constraint, in a substep
)

type control struct {
	wanted       float64 // substeps in a step, by the error of smooth motion
	debt         float64
	lively, span float64 // the mean of the lively energy, and the time over which it is
	lost         float64 // of late
	liveliest    float64
	cut          float64 // the length of the next try, or 0
	spent        float64 // of the savings

	tried struct {
		division     int     // of the last try that failed, or 0
		size, length float64 // of its error, and of itself
		stubborn     bool    // so this one is that again, and stands
	} // of this substep

	probes
}

// cost returns about what a substep costs.
func (s *Stage) cost() float64 { return s.leastCost() + float64(s.last.Effort) }

func (s *Stage) leastCost() float64 {
	return itemEffort * float64(2+s.Bodies.Count+s.Joints.Count())
}

// affordable returns the most substeps in a step that an error may ask for, if it is excess times too large.
// A few substeps make most of the error of a hard moment, so the worse it is the further it may go over the budget.
func (s *Stage) affordable(excess float64) int {
	paid := int(min(max(income, savings-s.spent)/s.cost()*math.Sqrt(excess), maxDivision))
	if s.last.Crowded {
		return paid
	}
	return max(paid, min(stiffRatio*s.needs, maxDivision))
}

// Controls reports whether the next substep is to be judged. It is not where it could have no
// error, nor in a large world, where going back would cost too much.
func (s *Stage) Controls() bool {
	if s.Clock.Taken == 0 && s.Obstacles.CurvesOrMoves() { // nothing is known yet of how fast its contacts turn
		return !s.Forces.Method.Textbook()
	}
	inexact := s.Contacts.Possible() && (s.Bodies.AnyWatched || !s.Bodies.AllAsleep) || len(s.Joints.All) > 0
	return inexact && !s.Forces.Method.Textbook() && income >= 4*s.leastCost()
}

// unjudgedDebt is taken for that of substeps which are not judged, so that their ties rather lose energy than gain it.
const unjudgedDebt = 0.5

// Pass accepts a substep that is not judged.
func (s *Stage) Pass() { s.passed, s.Clock.Debt = s.passed+1, unjudgedDebt }

// Judge reports whether a try stands, given the energy before and after it and the work that it
// booked. If not, it has made the next try shorter.
func (s *Stage) Judge(before, after *ledger.Energy, booked *ledger.Work) (stands bool) {
	c, err := s.Clock, after.Total-before.Total-booked.Net()
	lively := s.lively + (after.Lively-s.lively)*c.Length/(s.span+c.Length)
	s.liveliest = max(s.liveliest, before.Lively)
	inPlay := s.liveliest
	if s.Forces.Constant > 0 {
		inPlay = lively
	}
	inPlay = max(inPlay, s.lost, leastInPlay*max(after.Lively, after.Lift))
	room := max(0, band*inPlay-math.Copysign(1, err)*s.debt)
	size := math.Abs(err) + s.last.Misfit
	if s.last.Crowded { // its error is of first order, so the debt could be kept down only at any cost
		room, size = crowdRoom*inPlay, math.Abs(err)
	}
	excess := max(0, size-s.tolerated*c.Length) / (roomShare*room + leastShare*inPlay + after.Rounding())

	// Contacts that turned too fast for it have been taken for impacts, whose loss is no error.
	if needed := s.needed(s.last.Substeps); needed > 2*s.division {
		s.division = needed
		return false
	}
	if s.probedFrom > 0 {
		if excess = s.judgeProbe(size, excess); excess > 1 {
			return false
		}
	}
	if s.isStubborn(size) {
		s.division, s.cut, s.tried.stubborn = s.tried.division, s.tried.length, true
		return false
	}
	switch {
	case s.tried.stubborn: // its error is no debt, since no later substep could pay it
	case excess > 1 && !s.last.Crush:
		s.tried.division, s.tried.size, s.tried.length = s.division, size, c.Length
		shortened := s.shorten(excess)
		if shortened {
			return false
		}
		s.wanted = float64(s.division)
	default:
		s.debt = max(-band*inPlay, min((s.debt+err)*(1-c.Length/(memory*c.Step)), band*inPlay))
		c.Debt = s.debt / max(band*inPlay, 1/geom.Largest)
	}
	s.tried.division, s.tried.stubborn = 0, false
	s.lengthen(excess)
	s.lively, s.span = lively, min(s.span+c.Length, memory*c.Step)
	s.lost = s.lost*(1-c.Length/(memory*c.Step)) + booked.Lost()
	c.Negligible = negligibleShare * max(s.lost, 0)
	s.planProbe(size)
	return true
}

// isStubborn reports whether a far shorter try has just the error of the one before, as when an overlap is repaired.
func (s *Stage) isStubborn(size float64) bool {
	return s.tried.division > 0 && !s.tried.stubborn && s.Clock.Length < s.tried.length/2 && math.Abs(size-s.tried.size) < stubbornShare*size
}

// lengthen chooses the division after a substep that stands. Its error goes as the cube of its length, but that
// of an impact says nothing of the next. Nor does that of a crowd, which is partly made by each change of length.
func (s *Stage) lengthen(excess float64) {
	c, share := s.Clock, easing
	if s.last.Crowded {
		share = crowdEasing
	}
	s.wanted = max(s.wanted*(1-share*c.Length/c.Pace), 1)
	if !s.last.Struck && !s.last.Crowded && excess <= 1 {
		s.wanted = max(s.wanted, min(c.Step/max(c.Length, c.Pace/2)*math.Cbrt(excess/aim), 2*float64(s.division)))
	}
	s.division, s.passed, s.peak = int(math.Ceil(s.wanted)), 0, 0
}

// shorten makes the next try short enough for an error that is excess times too large, if that can
// be afforded. If not, the error stays in the ledger.
//
// Paths are true to a higher order at their ends than between them, and an impact keeps the error of the state that
// it finds. So a try that had just one ends there.
func (s *Stage) shorten(excess float64) (shortened bool) {
	c := s.Clock
	if s.last.Midway > 0 && s.last.Midway < c.Length && !s.last.Crowded && s.affordable(excess) > s.division {
		s.cut = s.last.Midway
		return true
	}
	shorter := min(int(math.Ceil(c.Step/c.Length*min(max(1.25*math.Cbrt(excess), 1.5), 8))), s.affordable(excess))
	if float64(shorter)*c.Length < 1.2*c.Step {
		return false
	}
	s.division = shorter
	if s.last.Crowded {
		s.wanted = float64(shorter)
	}
	return true
}
