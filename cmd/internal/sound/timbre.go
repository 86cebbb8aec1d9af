package sound

import (
	"math"

	"github.com/carom-sim/carom/scenes"
)

// timbre is how a material sounds. A real marble's own modes lie above hearing, so pitch is set for
// the ear; the order of the materials, their stiffness and the ratios of a bar's modes are real.
type timbre struct {
	modulus float64   // Young's, Pa, which sets how long a contact lasts
	pitch   float64   // Hz, of the lowest mode of a ball of usualRadius
	quality float64   // Q of that ball's modes: the radians in which they lose all but 1/e of their energy
	ring    float64   // the share of an impact's sound that goes to the modes; the rest is the click
	sustain float64   // s, in which a note at A4 falls to 1/e
	bar     []float64 // the modes of a tuned thing, as multiples of its note
	rough   float64   // how loud it is to roll or slide on
}

const (
	usualRadius = 0.05 // m
	// sizeLaw is the power of the size that pitch falls by. The true 1 would leave a scene's small
	// things above hearing and its large ones below.
	sizeLaw = 0.6
	// Modes lie between these pitches, in Hz, and the lowest of a thing under highestFirst.
	lowestPitch, highestFirst, highestPitch = 70, 7000, 18000
)

var (
	ballModes  = []float64{1, 1.47, 2.09, 2.56, 3.31}
	boardModes = []float64{1, 1.59, 2.30, 3.16, 4.31, 5.93, 8.12}

	freeBar     = []float64{1, 2.756, 5.404, 8.933} // Euler and Bernoulli's, as in a glockenspiel
	undercutBar = []float64{1, 3, 6.2, 9.9}         // a xylophone's is carved to sound the twelfth
	goblet      = []float64{1, 2.32, 4.25, 6.63}
)

var (
	wood    = &timbre{3e9, 780, 30, 0.7, 0.2, undercutBar, 1}
	plastic = &timbre{2.5e9, 950, 18, 0.5, 0.16, undercutBar, 0.8}

	timbres = map[scenes.Finish]*timbre{
		scenes.Wood:     wood,
		scenes.Plastic:  plastic,
		scenes.Glow:     plastic,
		scenes.Metal:    {200e9, 1250, 1300, 0.6, 0.9, freeBar, 0.8},
		scenes.Glass:    {70e9, 1750, 650, 0.6, 0.6, goblet, 0.7},
		scenes.Ice:      {9e9, 1400, 70, 0.5, 0.3, goblet, 0.5},
		scenes.Billiard: {7e9, 1900, 22, 0.5, 0.16, freeBar, 0.6},
		scenes.Matte:    {5e9, 620, 10, 0.45, 0.12, freeBar, 1.2},
		scenes.Rubber:   {8e6, 170, 9, 0.55, 0.16, undercutBar, 0.3},
		scenes.Felt:     {1.5e6, 120, 3, 0.3, 0.1, undercutBar, 0.3},
	}
)

// pitchOf returns the lowest mode of a thing of some radius.
func (t *timbre) pitchOf(radius float64) float64 {
	return min(max(t.pitch*math.Pow(usualRadius/radius, sizeLaw), lowestPitch), highestFirst)
}

// contactTime is Hertz's: how long two elastic spheres with this reduced mass and radius touch.
func contactTime(a, b *timbre, mass, radius, speed float64) float64 {
	const poisson = 0.3
	modulus := 1 / ((1 - poisson*poisson) * (1/a.modulus + 1/b.modulus))
	return 2.87 * math.Pow(mass*mass/(radius*modulus*modulus*speed), 0.2)
}

// voice is a thing that rings.
type voice struct {
	*timbre
	form  form
	pitch float64 // Hz
}

// form chooses a voice's modes.
type form uint8

const (
	ball  form = iota
	board      // an obstacle, which whatever holds it damps
	tuned
	click // not the thing's ringing, but the air that the blow itself moves
)

const (
	boardDamping = 10  // times a free ball's
	clickQuality = 1.6 // about one swing
)

// mode is one way of ringing.
type mode struct {
	pitch float64 // Hz
	decay float64 // s, in which its amplitude falls to 1/e
	share float64 // of the amplitude, under a blow that takes no time
}

// modes returns those that can be heard.
func (v voice) modes() (modes []mode) {
	ratios, falloff := ballModes, 1.0
	switch v.form {
	case board:
		ratios, falloff = boardModes, 0.5
	case tuned:
		ratios, falloff = v.bar, 1.1
	case click:
		ratios = []float64{1}
	}
	for _, ratio := range ratios {
		if pitch := v.pitch * ratio; ratio == 1 || pitch < highestPitch {
			modes = append(modes, mode{pitch, v.decay(ratio), math.Pow(ratio, -falloff)})
		}
	}
	return modes
}

func (v voice) decay(ratio float64) float64 {
	const longest = 2.5 // s
	radians := math.Pi * v.pitch * ratio
	switch v.form {
	case tuned:
		return min(v.sustain*math.Sqrt(440/v.pitch), longest) / ratio
	case board:
		return max(v.quality/boardDamping, min(v.quality, 16)) / radians
	case click:
		return clickQuality / radians
	}
	return min(v.quality/radians, longest)
}

// onGrid rounds a pitch to one of some steps in each octave, so that things of about one size share
// their resonators.
func onGrid(pitch, steps float64) float64 {
	return math.Exp2(math.Round(math.Log2(pitch)*steps) / steps)
}
