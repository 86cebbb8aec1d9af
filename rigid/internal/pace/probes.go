package pace

// Some errors grow just as fast however short the substeps are, as on a bumpy surface. So after probeInterval
// substeps, one that is probeRatio times as long is tried. If several in a row make error no faster than the short
// ones did, that rate is put up with for about toleranceSteps.
const (
	probeInterval  = 32
	futileProbes   = 4
	probeRatio     = 8
	toleranceSteps = 240
)

type probes struct {
	recent struct {
		count       int
		error, time float64
	} // of the substeps since the last probe
	probedFrom int     // the division before this try, if it is a probe
	futile     int     // probes in a row that were no worse
	tolerated  float64 // error in a unit of time
}

// planProbe counts the error of a substep that stands, and makes the next a probe if one is due.
func (s *Stage) planProbe(size float64) {
	c := s.Clock
	s.tolerated *= 1 - c.Length/(toleranceSteps*c.Step)
	s.recent.count, s.recent.error, s.recent.time = s.recent.count+1, s.recent.error+size, s.recent.time+c.Length
	switch {
	case s.recent.count < probeInterval:
	case s.division >= probeRatio*s.needs:
		s.probedFrom, s.division = s.division, s.division/probeRatio
	default:
		s.endProbe(s.division)
	}
}

// judgeProbe ends a probe whose error is excess times what is allowed, and returns what it counts as. If that is
// over 1, the next try is as short as before.
func (s *Stage) judgeProbe(size, excess float64) float64 {
	rate := size / s.Clock.Length
	s.futile++
	if excess <= 1 || rate > 2*s.recent.error/s.recent.time {
		s.futile = 0
	}
	if s.futile >= futileProbes {
		s.tolerated, excess = 2*rate, 0
	}
	if excess > 1 {
		s.endProbe(s.probedFrom)
		return excess
	}
	s.wanted = float64(s.division)
	s.endProbe(s.division)
	return excess
}

func (s *Stage) endProbe(division int) {
	s.division, s.probedFrom = division, 0
	s.recent.count, s.recent.error, s.recent.time = 0, 0, 0
}
