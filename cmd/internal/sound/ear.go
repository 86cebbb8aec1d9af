package sound

import (
	"cmp"
	"hash/fnv"
	"math"
	"slices"

	"github.com/carom-sim/carom/cmd/internal/shapes"
	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	// At most slotImpacts are kept apart in each slot, in seconds shown. More are merged, and keep
	// their energy: the ear cannot tell 16,000 a second from a million.
	slot, slotImpacts = 0.002, 32
	// loudnessLaw is the power of an impact's energy that its amplitude grows by. The true ½ would
	// leave the soft impacts of a scene unheard beside its hard ones.
	loudnessLaw = 0.4
	// fullLevel is the amplitude that the hardest impacts come near. A usual one has half of it.
	fullLevel = 1.3
	// detuning is the most that like things differ in pitch, as a share, so that a crowd is no one tone.
	detuning   = 0.06
	pitchSteps = 36 // in an octave, for things with no note
	clickSteps = 8
	// boardRadii is the size, in typical radii, of an obstacle that is large or has no end.
	boardRadii = 7
	soundSpeed = 343 // m/s, in air
)

// strike is an impact, as it sounds.
type strike struct {
	time    float64 // simulated
	point   mgl64.Vec3
	level   float64 // amplitude
	contact float64 // s
	click   float64 // Hz
	place   float64 // see blow
	voices  [2]voice
}

// Heard is the sounds of a stretch of a run, in order of time.
type Heard struct {
	strikes []strike
	rubs    []rubbing
}

// Empty reports whether it holds nothing.
func (h *Heard) Empty() bool { return len(h.strikes) == 0 && len(h.rubs) == 0 }

// Reset empties it.
func (h *Heard) Reset() { h.strikes, h.rubs = h.strikes[:0], h.rubs[:0] }

// Ear follows a run. Tell it each Impact, and let it Observe the world after each step.
type Ear struct {
	scale
	playback scenes.Playback
	volume   float64

	impacts  []impact // since the last Observe
	slotEnd  float64  // simulated time
	inSlot   int
	melodies melodies
	rubber
}

type impact struct {
	rigid.Impact
	energy float64 // J·v, with that of the impacts merged into it
}

// NewEar returns an ear for a scene. Call it before the instance's world has moved.
func NewEar(in *scenes.Instance) *Ear {
	return &Ear{scale: scaleOf(in), playback: in.Scene.Playback, volume: cmp.Or(in.Scene.Volume, 1), melodies: melodies{}}
}

// Impact notes an impact. It does not use the world, so it can be called during a step.
func (e *Ear) Impact(hit rigid.Impact) {
	heard := impact{hit, hit.Impulse * hit.Speed}
	if !(heard.energy > 0) {
		return
	}
	if hit.Time >= e.slotEnd || len(e.impacts) == 0 {
		e.slotEnd, e.inSlot = hit.Time+slot*e.playback.At(hit.Time), 0
	}
	e.inSlot++
	if e.inSlot <= slotImpacts {
		e.impacts = append(e.impacts, heard)
		return
	}
	kept := &e.impacts[len(e.impacts)-1-e.inSlot%slotImpacts]
	if heard.energy > kept.Impulse*kept.Speed {
		kept.Impact = hit
	}
	kept.energy += heard.energy
}

// Observe adds to h the impacts since the last call, and what rolls and slides now.
func (e *Ear) Observe(w *rigid.World, h *Heard) {
	slices.SortStableFunc(e.impacts, func(a, b impact) int { return cmp.Compare(a.Time, b.Time) })
	for i := range e.impacts {
		h.strikes = append(h.strikes, e.strike(w, &e.impacts[i]))
	}
	e.impacts = e.impacts[:0]
	e.observeRubs(w, h)
}

// Forget is for when the run from a time on has been replaced, perhaps with other obstacles.
func (e *Ear) Forget(from float64) {
	e.impacts, e.supports = e.impacts[:0], supports{}
	e.melodies.forget(from)
}

// level returns the amplitude for an energy, in usual impacts. It always rises, and never passes fullLevel.
func (e *Ear) level(energy float64) float64 {
	return e.volume * fullLevel / (1 + math.Pow(energy, -loudnessLaw))
}

// side is one of the two things in an impact.
type side struct {
	key    any // its ID
	name   string
	timbre *timbre
	notes  []scenes.Note
	radius float64
	form   form
}

func (e *Ear) strike(w *rigid.World, hit *impact) strike {
	a := e.bodySide(w, hit.A)
	b, radius := e.otherSide(w, hit, a), a.radius
	if b.form == ball {
		radius = 1 / (1/a.radius + 1/b.radius)
	}
	const usualRebound = 1.6 // 1 + e, which matters little under a fifth root
	s := strike{
		time: hit.Time, point: hit.Point, level: e.level(hit.energy / (usualRebound * e.mass * e.speed * e.speed)),
		contact: min(contactTime(a.timbre, b.timbre, hit.Impulse/(usualRebound*hit.Speed), radius, hit.Speed), 0.5/lowestPitch),
		place:   hit.Point.Dot(mgl64.Vec3{1, 0.7, 0.4}) / (boardRadii * e.radius),
	}
	// The air follows the blow, but swings round a ball no faster than sound crosses it.
	s.click = 1 / math.Hypot(1.5*s.contact, math.Pi*radius/soundSpeed)
	s.click = onGrid(min(max(s.click, 1.3*lowestPitch), highestFirst), clickSteps)
	for i, thing := range [...]side{a, b} {
		s.voices[i] = e.voiceOf(thing, hit.Time)
	}
	return s
}

// bodySide takes a body that a zone has just removed for a typical one.
func (e *Ear) bodySide(w *rigid.World, id rigid.BodyID) side {
	body, err := w.Body(id)
	if err != nil {
		return side{timbre: e.timbre, radius: e.radius}
	}
	s := side{name: body.Name, radius: body.Radius}
	s.timbre, s.notes = soundOf(body.Tag, wood)
	if len(s.notes) > 0 {
		s.key = id
	}
	return s
}

// otherSide gives an obstacle with no material that of the body, as the physics does.
func (e *Ear) otherSide(w *rigid.World, hit *impact, body side) side {
	o, err := w.Obstacle(hit.Obstacle)
	if err != nil {
		return e.bodySide(w, hit.B)
	}
	s := side{name: o.Def.Name, radius: min(sizeOf(o.Def.Shape), boardRadii*e.radius), form: board}
	s.timbre, s.notes = soundOf(o.Def.Tag, body.timbre)
	if len(s.notes) > 0 {
		s.key = o.ID
	}
	return s
}

// sizeOf returns the radius of the ball that an obstacle rings like, or +Inf for a wall or a sheet.
func sizeOf(shape rigid.Shape) float64 {
	switch s := shape.(type) {
	case rigid.Sphere:
		return s.Radius
	case rigid.Capsule:
		return s.Radius + s.To.Sub(s.From).Len()/4
	case rigid.Box:
		return s.Size.Len() / 3
	case rigid.Cylinder, rigid.Cone, *rigid.Hull:
		return shapes.HalfSides(s).Len() * 2 / 3
	}
	return math.Inf(1)
}

func (e *Ear) voiceOf(s side, time float64) voice {
	turn := 0
	if len(s.notes) > 1 {
		turn = e.melodies.turn(s.key, time, e.playback.At(time)) % len(s.notes)
	}
	if len(s.notes) > 0 && s.notes[turn].Hertz > 0 {
		return voice{s.timbre, tuned, s.notes[turn].Hertz}
	}
	hash := fnv.New32a()
	hash.Write([]byte(s.name))
	const scatter = 2654435761 // Knuth's multiplier, since names differ only in their last letters
	detuned := 1 + detuning*float64(int32(hash.Sum32()*scatter))/(1<<31)
	return voice{s.timbre, s.form, onGrid(s.timbre.pitchOf(s.radius)*detuned, pitchSteps)}
}
