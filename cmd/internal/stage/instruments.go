package stage

import (
	"fmt"
	"image/color"
	"math"
	"strings"

	"github.com/carom-sim/carom/cmd/internal/instruments"
	"github.com/carom-sim/carom/render"
	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
	"github.com/go-gl/mathgl/mgl64"
)

// Sizes of instruments, as shares of the height of the opening view.
const (
	tickShare, arcShare, dialShare = 0.012, 0.14, 0.03
	instrumentWidth                = 1.8 // points
	readingDigits                  = 4
)

var (
	instrumentColor, chosenColor = rgb(0x0b7f8c), rgb(0xff8c1a)
	instrumentOnDark             = rgb(0x5fd6e3)
)

// pen draws one instrument.
type pen struct {
	frame  *render.Frame
	color  color.NRGBA
	height float64    // of the opening view
	facing mgl64.Vec3 // from the scene towards that view
}

func (s *Stage) addInstruments(f *render.Frame, w *rigid.World, v View, viewHeight float64) {
	_, _, forward := s.opening().Axes()
	for _, in := range s.scene.Instruments {
		p := pen{f, instrumentColor, viewHeight, forward.Mul(-1)}
		if v.Selected[instruments.ID(in.Name)] {
			p.color = chosenColor
		} else if onDark(f) {
			p.color = instrumentOnDark
		}
		arms, hasArms := instruments.ArmsOf(w, in)
		value, readable := instruments.Read(w, in)
		switch {
		case in.Kind == "ruler" && hasArms:
			p.ruler(arms.A, arms.B, value)
		case in.Kind == "protractor" && readable:
			p.protractor(arms, value)
		case v.recorder() == nil:
		case in.Kind == "photogate":
			_, last := v.recorder().Passes(in, w.Time(), 1)
			p.photogate(in, last)
		case in.Kind == "stopwatch":
			seconds, _ := v.recorder().Elapsed(in, w.Time())
			p.stopwatch(in.Position, seconds, s.scene.Playback.At(0))
		}
	}
}

func (p pen) line(from, to mgl64.Vec3, weight float32) {
	p.frame.Lines = append(p.frame.Lines, render.Line{From: from, To: to, Color: p.color, Width: weight * instrumentWidth, OnTop: true})
}

func (p pen) dots(points ...mgl64.Vec3) {
	for _, point := range points {
		p.frame.Marks = append(p.frame.Marks, render.Mark{Kind: render.Dot, Position: point, Color: p.color})
	}
}

func (p pen) write(text string, at mgl64.Vec3, clear float64) {
	p.frame.Labels = append(p.frame.Labels, render.Label{Text: text, Position: at, Radius: clear})
}

// arc draws part of a circle from the end of u towards that of v, which are square to each other.
func (p pen) arc(center, u, v mgl64.Vec3, angle float64, weight float32) {
	at := func(angle float64) mgl64.Vec3 { return center.Add(u.Mul(math.Cos(angle))).Add(v.Mul(math.Sin(angle))) }
	pieces := math.Ceil(angle / 0.1)
	for i := 0.0; i < pieces; i++ {
		p.line(at(angle*i/pieces), at(angle*(i+1)/pieces), weight)
	}
}

// across returns a unit vector square to a direction, which shows at its full length if one can.
func (p pen) across(direction mgl64.Vec3) mgl64.Vec3 {
	for _, other := range []mgl64.Vec3{p.facing, {0, 1, 0}} {
		if side := other.Cross(direction); side.Len() > 0.01*direction.Len() {
			return side.Normalize()
		}
	}
	return mgl64.Vec3{1, 0, 0}
}

func (p pen) ruler(a, b mgl64.Vec3, length float64) {
	p.line(a, b, 1)
	p.dots(a, b)
	const mostTicks = 100
	step, side := math.Pow(10, math.Round(math.Log10(max(p.height/30, length/mostTicks)))), p.across(b.Sub(a)).Mul(tickShare*p.height)
	for i := 0; length > 0 && float64(i)*step <= length; i++ {
		at, size := a.Add(b.Sub(a).Mul(float64(i)*step/length)), 1.0
		if i%5 == 0 {
			size = 1.8
		}
		p.line(at, at.Add(side.Mul(size)), 0.6)
	}
	p.write(instruments.Figure(length, readingDigits, "m"), a.Add(b).Mul(0.5), 2*tickShare*p.height)
}

func (p pen) protractor(arms instruments.Arms, degrees float64) {
	p.line(arms.Vertex, arms.A, 0.7)
	p.line(arms.Vertex, arms.B, 0.7)
	p.dots(arms.Vertex, arms.A, arms.B)
	a, b, angle := arms.A.Sub(arms.Vertex), arms.B.Sub(arms.Vertex), mgl64.DegToRad(math.Abs(degrees))
	radius := min(arcShare*p.height, 0.8*a.Len(), 0.8*b.Len())
	u, v := b.Normalize(), p.across(b)
	if off := a.Sub(u.Mul(a.Dot(u))); off.Len() > 1e-9*a.Len() {
		v = off.Normalize()
	}
	toward := func(angle, share float64) mgl64.Vec3 {
		return arms.Vertex.Add(u.Mul(math.Cos(angle)).Add(v.Mul(math.Sin(angle))).Mul(share * radius))
	}
	p.arc(arms.Vertex, u.Mul(radius), v.Mul(radius), angle, 1)
	for tick := math.Pi / 18; tick < angle; tick += math.Pi / 18 {
		p.line(toward(tick, 0.9), toward(tick, 1), 0.6)
	}
	p.write(strings.ReplaceAll(fmt.Sprintf("%.1f°", math.Round(10*degrees)/10+0), "-", "−"), toward(angle/2, 1.35), 0)
}

func (p pen) photogate(gate scenes.Instrument, last []instruments.Pass) {
	center, normal, radius := instruments.Disc(gate)
	u := p.across(normal).Mul(radius)
	p.arc(center, u, normal.Cross(u), 2*math.Pi, 1.5)
	p.line(center.Sub(u), center.Add(u), 0.4)
	p.dots(center.Sub(u), center.Add(u))
	text := gate.Name
	for _, pass := range last {
		text = instruments.Figure(pass.Time, readingDigits+1, "s") + ",  " + instruments.Figure(pass.Speed, readingDigits, "m/s")
	}
	if u[0]+2*u[1] < 0 {
		u = u.Mul(-1)
	}
	p.write(text, center.Add(u), tickShare*p.height) // at its upper end, or its right one
}

// stopwatch has a hand that goes round once in a second shown.
func (p pen) stopwatch(at mgl64.Vec3, seconds, playback float64) {
	right := p.across(mgl64.Vec3{0, -1, 0}).Mul(dialShare * p.height)
	top := p.facing.Cross(right)
	p.arc(at, top, right, 2*math.Pi, 1.3)
	p.line(at.Add(top), at.Add(top.Mul(1.3)), 2.2)
	sin, cos := math.Sincos(2 * math.Pi * seconds / max(roundDown(playback), 1))
	p.line(at, at.Add(top.Mul(0.8*cos)).Add(right.Mul(0.8*sin)), 1)
	unit := TimeUnitFor(max(10*playback, min(seconds, 1)))
	p.write(fmt.Sprintf("%.4f %s", seconds/unit.Seconds, unit.Name), at, 1.4*right.Len())
}
