// Package clock keeps the time of a world, and the length of its substep.
//
// Every stage reads it. Only the world's loop and the choice of substeps write it. Within a
// substep, the stages count time from its start.
package clock

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// Clock is copied by assignment.
type Clock struct {
	Time     float64 // of the world, at the start of this substep
	Step     float64
	Steps    int
	Substeps uint32 // a stamp, which wraps round
	Taken    int    // substeps in all

	Division   int     // whole substeps in a step
	Pace       float64 // h: the length of a whole one, which sets the thresholds
	Elapsed    float64 // of this step, before this substep
	Length     float64 // of this one, which an event or the end of the step may cut short
	LastLength float64
	Negligible float64 // an energy whose loss would hardly show in the ledger
	Debt       float64 // the error of energy of late, as a share of what is allowed: from −1 to 1

	NextSwitch float64 // when an obstacle or a link next starts or ends

	// Whole steps end at origin + n·Step, so that rounding does not add up.
	origin      float64
	sinceOrigin int
}

// SameTime is the share of a step within which two times are one.
const SameTime = 1e-9

// Slack returns how close two times may be and count as one.
func (c *Clock) Slack() float64 { return SameTime*c.Step + 4*geom.Epsilon*c.Time }

// Restart counts whole steps from now.
func (c *Clock) Restart() { c.origin, c.sinceOrigin = c.Time, 0 }

// NextStepEnd returns when the next whole step ends.
func (c *Clock) NextStepEnd() float64 { return c.origin + float64(c.sinceOrigin+1)*c.Step }

// EndStep notes that a whole step was taken.
func (c *Clock) EndStep() {
	c.Time = c.NextStepEnd()
	c.sinceOrigin++
}

// EndSubstep notes that a substep was taken.
func (c *Clock) EndSubstep() {
	c.Time, c.Elapsed = c.Time+c.Length, c.Elapsed+c.Length
	c.Substeps++
	c.Taken++
	c.LastLength = c.Length
}

// EvenShare divides left into equal parts no longer than limit, and returns one.
func EvenShare(left, limit float64) float64 {
	return left / math.Max(1, math.Ceil(left/limit-1e-6))
}

// Period is the time from Start up to Until. An Until of zero means for ever.
type Period struct{ Start, Until float64 }

// Within reports whether the time is in a period.
func (c *Clock) Within(p Period) bool {
	now := c.Time + c.Slack()
	return now >= p.Start && (p.Until == 0 || now < p.Until)
}

// Await brings NextSwitch forward to a period's start or end, if that is still to come.
func (c *Clock) Await(p Period) {
	for _, time := range [...]float64{p.Start, p.Until} {
		if time > c.Time+c.Slack() {
			c.NextSwitch = min(c.NextSwitch, time)
		}
	}
}

// Needs is what a substep has found out about the length of the next.
type Needs struct {
	Substeps float64 // a second, that its contacts need
	Release  float64 // 1 over the time from its end until a contact lifts off
	Misfit   float64 // the error of energy that it has left the next to make
	Midway   float64 // the time of its impact that was at neither end: 0 for none, and Never for several
	Effort   int     // what it cost, in sweeps of one row
	Struck   bool    // it had an impact
	Crowded  bool    // it had a crowd
	Toggle   bool    // a loop seemed to lock, but may not in a shorter substep
	Crush    bool    // something gave way to a driven obstacle, which no number of substeps would help
}

// atEnd is the share of a substep within which an impact is as good as at its start or its end, or at another.
const atEnd = 0.02

// Strike notes an impact, at a time in a substep of some length.
func (n *Needs) Strike(time, length float64) {
	n.Struck = true
	switch near := atEnd * length; {
	case time < near || time > length-near:
	case n.Midway == 0:
		n.Midway = time
	case time > n.Midway+near:
		n.Midway = geom.Never
	}
}

// Add takes in the needs of another part of the world.
func (n *Needs) Add(other *Needs) {
	n.Substeps, n.Release, n.Effort = max(n.Substeps, other.Substeps), max(n.Release, other.Release), n.Effort+other.Effort
	n.Misfit, n.Midway = max(n.Misfit, other.Misfit), max(n.Midway, other.Midway)
	n.Struck, n.Crowded, n.Crush = n.Struck || other.Struck, n.Crowded || other.Crowded, n.Crush || other.Crush
	n.Toggle = n.Toggle || other.Toggle
}
