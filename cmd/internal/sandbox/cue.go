package sandbox

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom-sim/carom/cmd/internal/sandbox/pick"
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
	forecast   *forecast
}

func (s *Sandbox) beginStrike(p Pointer, id rigid.BodyID, hit pick.Hit) gesture {
	aimed, _ := s.World().Body(id) // it was just picked
	k := &strike{s: s, press: p, wasPlaying: s.playing, beat: s.scene.Playback.At(s.Time())}
	s.pauseHere()
	var err error
	k.body, err = s.World().Body(id)
	if err != nil {
		return nil
	}
	s.Select(Selection{id})
	// A click on the middle of a ball's disc means its centre, from whichever side the cue comes.
	offset := p.facing(aimed.Position).Sub(aimed.Position)
	if aimed.Parts != nil {
		offset = hit.Point.Sub(aimed.Position)
	} else if share := offset.Len() / aimed.Radius; share < sweetSpot || share > 1 {
		offset = mgl64.Vec3{}
	}
	k.through = k.body.Position.Add(offset)
	if g := s.World().Settings().Gravity.Len(); g > 0 {
		k.beat = math.Sqrt(viewPixels * p.PixelSize(k.through) / g)
	}
	k.forecast = startForecast(s.World().Clone(), id, foresight*k.beat, s.config.Wake)
	return k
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
	for i, path := range k.forecast.paths() {
		for j := 1; j < len(path.points); j++ {
			g.Lines = append(g.Lines, Line{path.points[j-1], path.points[j], i > 0})
		}
		if i == 0 {
			g.Rings = append(g.Rings, Ring{path.points[len(path.points)-1], path.radius})
		}
	}
}

func (k *strike) cancel() {
	k.forecast.stop()
	if k.wasPlaying {
		k.s.Play()
	}
}

func (k *strike) finish() {
	k.cancel()
	if k.back.Len() > 0 && k.s.undoable(func() error { return k.s.act(k.apply()) }) {
		k.s.Play()
	}
}
