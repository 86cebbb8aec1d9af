package stage

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

const day = 86400 // s

// TimeUnit is one in which a clock or a plot gives times.
type TimeUnit struct {
	Name    string
	Seconds float64
}

var (
	longUnits  = []TimeUnit{{"years", 365.25 * day}, {"days", day}, {"h", 3600}, {"min", 60}}
	shortUnits = []TimeUnit{{"s", 1}, {"ms", 1e-3}, {"µs", 1e-6}, {"ns", 1e-9}, {"ps", 1e-12}, {"fs", 1e-15}}
)

// TimeUnitFor returns the unit in which a span of time reads best.
func TimeUnitFor(span float64) TimeUnit {
	for _, unit := range longUnits {
		if span >= 3*unit.Seconds {
			return unit
		}
	}
	for _, unit := range shortUnits {
		if span >= unit.Seconds/10 {
			return unit
		}
	}
	return shortUnits[len(shortUnits)-1]
}

// clock writes a time with as many decimals as change from one frame to the next, at the slowest playback.
func (s *Stage) clock(time float64) string {
	unit, slowest := TimeUnitFor(s.scene.Playback.Simulated(10)), s.scene.Playback.At(0)
	for _, key := range s.scene.Playback.Keyframes {
		slowest = min(slowest, key.Value)
	}
	decimals := mgl64.Clamp(math.Ceil(-math.Log10(slowest/30/unit.Seconds)), 0, 9)
	return fmt.Sprintf("%.*f %s", int(decimals), time/unit.Seconds, unit.Name)
}
