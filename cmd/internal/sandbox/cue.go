package sandbox

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom-sim/carom/cmd/internal/sandbox/pick"
	"github.com/carom-sim/carom/cmd/internal/shapes"
	"github.com/carom-sim/carom/rigid"
)

// Speeds and times of a strike go by the scene's beat: how long things take to cross the view.
const (
	viewPixels = 800 // across a typical view
	cuePower   = 4   // the speed, in lengths of the backswing for each beat
	foresight  = 5   // beats of the path that are predicted
	sweetSpot  = 0.2 // radii from the middle within which a strike gives no spin
)

// strike is a cue being drawn back from a body.
type strike struct {
	s          *Sandbox
	press      Pointer
	body       rigid.Body
	through    mgl64.Vec3 // a point on the cue's line
	back       mgl64.Vec3 // from there to the pointer
	beat       float64
	wasPlaying bool
	selected   []pick.Object // before it
	forecast   *forecast
}

func (s *Sandbox) beginStrike(p Pointer, id rigid.BodyID, hit pick.Hit) gesture {
	aimed, _ := s.World().Body(id) // it was just picked
	k := &strike{s: s, press: p, wasPlaying: s.playing, selected: s.selectedObjects()}
	s.pauseHere()
	var err error
	k.body, err = s.World().Body(id)
	if err != nil {
		return nil
	}
	s.Select(Selection{id})
	// A click on the middle of a ball's disc means its centre, from whichever side the cue comes.
	offset := p.facing(aimed.Position).Sub(aimed.Position)
	if !shapes.IsBall(&aimed) {
		offset = hit.Point.Sub(aimed.Position)
	} else if share := offset.Len() / aimed.Radius; share < sweetSpot || share > 1 {
		offset = mgl64.Vec3{}
	}
	k.through = k.body.Position.Add(offset)
	k.beat = s.beat(p.PixelSize(k.through))
	k.forecast = startForecast(s.World().Clone(), id, foresight*k.beat, s.config.Wake)
	return k
}

// beat returns how long things take to cross a view with pixels of some size.
func (s *Sandbox) beat(pixel float64) float64 {
	if g := s.World().Settings().Gravity.Len(); g > 0 {
		return math.Sqrt(viewPixels * pixel / g)
	}
	return s.scene.Playback.At(s.Time())
}

func (k *strike) velocity() mgl64.Vec3 { return k.back.Mul(-cuePower / k.beat) }

func (k *strike) apply() func(*rigid.World) error {
	id, impulse, point := k.body.ID, k.velocity().Mul(k.body.Mass), k.through
	return func(w *rigid.World) error { return w.ApplyImpulse(id, impulse, point) }
}

func (k *strike) drag(p Pointer) {
	k.back = (mgl64.Vec3{})
	if !p.strayedFrom(k.press) {
		return
	}
	// Over a table the cue is level. Where nothing has weight there is no table.
	at := Pointer.level
	if p.Free || k.s.World().Settings().Gravity.Len() == 0 {
		at = Pointer.facing
	}
	k.back = at(p, k.through).Sub(at(k.press, k.through))
	k.forecast.ask(k.apply())
}

func (k *strike) progressed() bool { return k.forecast.fresh.Swap(false) }

func (k *strike) draw(g *Guides) {
	g.Dots = append(g.Dots, k.through)
	if k.back.Len() == 0 {
		return
	}
	tip := k.through.Add(k.back.Normalize().Mul(k.body.Radius))
	g.Arrows = append(g.Arrows, Line{From: tip.Add(k.back), To: tip})
	g.Caption, g.At = fmt.Sprintf("%.3g m/s", k.velocity().Len()), tip.Add(k.back)
	if k.body.Velocity.Len() > k.velocity().Len()/100 {
		g.Caption = "adds " + g.Caption
	}
	k.forecast.draw(g)
}

func (k *strike) cancel() {
	k.forecast.stop()
	if k.wasPlaying {
		k.s.Play()
	}
}

func (k *strike) finish() {
	k.cancel()
	if k.back.Len() == 0 && k.press.Shift { // it was a click
		k.s.selectAll(k.selected)
		k.s.Toggle(k.body.ID)
	} else if k.back.Len() > 0 && k.s.undoable(k.deliver) {
		k.s.Play()
	}
}

// deliver strikes the body. At time 0 that becomes the velocity and spin with which it starts.
func (k *strike) deliver() error {
	e := k.s.Selected()
	if e == nil || !k.s.inDocument(e) || e.Origin.Repeated || len(k.s.runner.Log()) > 0 {
		return k.s.act(k.apply())
	}
	w := k.s.World().Clone()
	if err := k.apply()(w); err != nil {
		return err
	}
	struck, _ := w.Body(k.body.ID) // it took the impulse
	scale := struck.Velocity.Len() + k.velocity().Len()
	edits := []Edit{{"velocity", tidy(struck.Velocity, scale)}}
	if spin := tidy(struck.AngularVelocity, scale/struck.Radius); spin != k.body.AngularVelocity {
		edits = append(edits, Edit{"angular_velocity", spin})
	}
	return k.s.editEach([]change{{*e, edits}})
}
