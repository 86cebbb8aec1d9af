package render

import (
	"math"
	"slices"

	"github.com/carom-sim/carom/render/internal/canvas"
)

const (
	// mostLabels bounds the clutter, and the time spent on it.
	mostLabels = 200
	labelGap   = 4 // between a label and its sphere, in points
	// labelCore is the half side, in radii, of the square of a sphere that other labels keep off.
	labelCore = 0.7
)

// namedSpot is a label's sphere as it shows, in pixels.
type namedSpot struct {
	canvas.Point
	radius float64
	text   string
}

// places returns where a label of some size could go, best first: above, right, left and below.
func (s namedSpot) places(width, height, gap float64) [4]canvas.Rect {
	off := s.radius + gap
	at := func(x, y float64) canvas.Rect {
		return canvas.Rect{X: s.X + x, Y: s.Y + y, Width: width, Height: height}
	}
	return [...]canvas.Rect{at(-width/2, -off-height), at(off, -height/2), at(-off-width, -height/2), at(-width/2, off)}
}

func (s namedSpot) core() canvas.Rect {
	return canvas.Rect{X: s.X, Y: s.Y}.Inset(-labelCore * s.radius)
}

func (p *painter) labels() {
	size := textSize*p.point + 1
	var spots []namedSpot
	var cores []canvas.Rect
	picture := canvas.Rect{Width: p.view.Width, Height: p.view.Height}
	for _, label := range p.frame.Labels {
		at, radius, ok := p.project(label.Position, label.Radius)
		if spot := (namedSpot{at, radius, label.Text}); ok && label.Text != "" && len(spots) < mostLabels && spot.core().Overlaps(picture) {
			spots, cores = append(spots, spot), append(cores, spot.core())
		}
	}
	for _, arrow := range p.frame.Arrows[:min(len(p.frame.Arrows), mostLabels)] {
		if tail, tip, ok := p.projectSegment(arrow.From, arrow.To); ok {
			back := min(1.5*arrowHead*p.point/math.Hypot(tip.X-tail.X, tip.Y-tail.Y), 1) // of the way, to the neck
			neck := canvas.Rect{X: tip.X + back*(tail.X-tip.X), Y: tip.Y + back*(tail.Y-tip.Y)}
			cores = append(cores, canvas.Rect{X: tip.X, Y: tip.Y}.Inset(-arrowHead*p.point/2), neck.Inset(-p.point))
		}
	}
	for _, spot := range spots {
		text := p.Fit(spot.text, size, legendWidth*p.point)
		places := spot.places(p.Width(text, size)+size, 1.5*size, labelGap*p.point)
		if box, ok := bestPlace(places[:], picture, p.written, cores); ok {
			p.written = append(p.written, box)
			p.Fill(box, box.Height/2, p.paper)
			p.Text(text, canvas.Point{X: box.X + box.Width/2, Y: box.Y + box.Height/2}, size, canvas.Center, p.ink)
		}
	}
}

// bestPlace returns the first place that covers nothing written, preferring one that is wholly in the
// picture and covers no core: the middle of a sphere, or the head of an arrow.
func bestPlace(places []canvas.Rect, picture canvas.Rect, written, cores []canvas.Rect) (best canvas.Rect, found bool) {
	for _, box := range places {
		switch {
		case slices.ContainsFunc(written, box.Overlaps):
		case picture.Holds(box) && !slices.ContainsFunc(cores, box.Overlaps):
			return box, true
		case !found:
			best, found = box, true
		}
	}
	return best, found
}
