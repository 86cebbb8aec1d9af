package sound

import (
	"math"

	"github.com/carom-sim/carom/cmd/internal/shapes"
	"github.com/carom-sim/carom/rigid"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	// The root mean square of a typical body that rolls, or slides with a friction of 1, at the usual speed.
	rollLevel, slideLevel = 0.028, 0.04
	// Rubs are looked for this often, in seconds shown: the second figure among mostRubbing bodies or more.
	finestRubs, coarsestRubs = 0.004, 0.05
	// mostRubbing is about how many bodies are looked at. They stand for the others.
	mostRubbing = 64
	// wobble is how much the sound of rolling swells and fades in each turn, since no ball is quite round.
	wobble = 0.3
)

// rub is a band of noise from one body.
type rub struct {
	point        mgl64.Vec3
	pitch, level float64
}

// rubbing is all the rubs from one time until the next.
type rubbing struct {
	time float64
	rubs []rub
}

// rubber is the part of an Ear that listens for rolling and sliding.
type rubber struct {
	supports supports
	looked   float64 // simulated time
	sounding bool
	moving   []rigid.Body
}

func (e *Ear) observeRubs(w *rigid.World, h *Heard) {
	interval := max(finestRubs, coarsestRubs*min(float64(w.BodyCount())/(8*mostRubbing), 1))
	if since := w.Time() - e.looked; since >= 0 && since < interval*e.playback.At(w.Time()) {
		return
	}
	e.looked, e.moving = w.Time(), e.moving[:0]
	for body := range w.Bodies() {
		if body.Load > 0 && !body.Asleep {
			e.moving = append(e.moving, body)
		}
	}
	var rubs []rub
	if len(e.moving) > 0 {
		e.supports.update(w)
	}
	stride := 1 + len(e.moving)/mostRubbing
	for i := 0; i < len(e.moving); i += stride {
		rubs = e.appendRubs(rubs, w, &e.moving[i], float64(stride))
	}
	if len(rubs) > 0 || e.sounding {
		h.rubs = append(h.rubs, rubbing{w.Time(), rubs})
	}
	e.sounding = len(rubs) > 0
}

// appendRubs adds the sound of a body on an obstacle, as if there were count of it.
func (e *Ear) appendRubs(rubs []rub, w *rigid.World, body *rigid.Body, count float64) []rub {
	under, velocity, found := e.supports.under(body)
	if !found {
		return rubs
	}
	forces, err := w.Forces(body.ID)
	if err != nil || forces.Normal.Len() == 0 {
		return rubs
	}
	own, _ := soundOf(body.Tag, wood)
	if under == nil {
		under = own
	}
	normal := forces.Normal.Normalize()
	relative := body.Velocity.Sub(velocity)
	relative = relative.Sub(normal.Mul(relative.Dot(normal)))
	turning := normal.Cross(body.AngularVelocity).Mul(body.Radius) // the velocity of its point of contact about its centre
	if len(body.Solids) == 1 && body.Parts == nil {
		turning = normal.Cross(body.AngularVelocity).Mul(shapes.Reach(body, normal.Mul(-1)))
	} else if !shapes.IsBall(body) {
		turning = relative.Mul(-1) // where a compound touches is not known, so it is taken to roll
	}
	soft := min(own.pitch, under.pitch) / wood.pitch
	loudness := e.volume * min(own.rough, under.rough) * math.Sqrt(count)
	// The usual speed is that of a fall under the usual weight, so this is 1 for a typical body on a floor.
	weight := e.mass * e.speed * e.speed / (2 * usualFall * e.radius)

	if speed := min(relative.Len(), turning.Len()) / e.speed; speed > 1e-4 {
		swell := 1 + wobble*body.Orientation.Rotate(mgl64.Vec3{0.6, 0.48, 0.64}).Dot(normal)
		level := loudness * rollLevel * swell * saturate(speed*math.Cbrt(body.Load/weight))
		pitch := wood.pitchOf(boardRadii*body.Radius) * math.Sqrt(soft) * (0.7 + 1.3*math.Sqrt(min(speed, 2)))
		rubs = append(rubs, rub{body.Position, pitch, level}, rub{body.Position, 2.7 * pitch, 0.4 * level})
	}
	slip := relative.Add(turning)
	if power := -forces.Friction.Dot(slip) / (weight * e.speed); power > 1e-6 {
		level := loudness * slideLevel * saturate(math.Sqrt(power))
		pitch := 2200 * math.Sqrt(soft) * (0.6 + math.Sqrt(min(slip.Len()/e.speed, 2)))
		rubs = append(rubs, rub{body.Position, pitch, level}, rub{body.Position, pitch / 2, 0.7 * level})
	}
	return rubs
}

// saturate is about x^0.75 for a small x and 1 at 1, and never passes 2.
func saturate(x float64) float64 { return 2 / (1 + math.Pow(x, -0.75)) }
