package render

import (
	"math"
	"strconv"
	"strings"

	"github.com/carom-sim/carom/render/internal/canvas"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	// The size of a plot, in points, and the most of the picture that plots may take.
	plotWidth, plotHeight = 320, 180
	plotShare             = 0.3
	// leastRange is the smallest span of y, as a share of its size. It shows a conserved quantity
	// as the level line that it is, not as magnified rounding.
	leastRange = 0.02
)

// plots lays out the plots in the free space, and returns the y above any along its bottom left.
func (p *painter) plots(plots []Plot, free canvas.Rect) (bottom float64) {
	count, gap := float64(len(plots)), padding*p.point
	width := min(plotWidth*p.point, plotShare*p.view.Width)
	height := min(plotHeight*p.point, width*plotHeight/plotWidth*1.3, (free.Height+gap)/count-gap)
	columns, bottom := 1, free.Bottom()
	if portrait := p.view.Height > p.view.Width; portrait && count > 0 {
		columns = min(len(plots), 2)
		rows := math.Ceil(count / float64(columns))
		width = (free.Width+gap)/float64(columns) - gap
		height = min(plotHeight*p.point, plotShare*p.view.Height/rows)
		bottom -= float64(len(plots)/columns) * (height + gap) // a row that is not full has room at its left
	}
	for i, plot := range plots {
		fromEnd := len(plots) - 1 - i
		x := free.Right() - width - float64(fromEnd%columns)*(width+gap)
		p.plot(plot, p.card(x, free.Bottom()-float64(fromEnd/columns)*(height+gap), width-2*gap, height-2*gap))
	}
	return bottom
}

// span is a range of values along an axis.
type span struct{ low, high float64 }

func (s span) share(value float64) float64 { return mgl64.Clamp((value-s.low)/(s.high-s.low), 0, 1) }

// step returns a round interval that divides the span into at most about count parts.
func (s span) step(count float64) float64 {
	rough := (s.high - s.low) / count
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, multiple := range []float64{1, 2, 5} {
		if multiple*power >= rough {
			return multiple * power
		}
	}
	return 10 * power
}

// ticks returns the multiples of step within the span.
func (s span) ticks(step float64) (ticks []float64) {
	const most = 12
	for k := math.Ceil(s.low/step - 1e-9); k*step <= s.high+1e-9*step && len(ticks) < most; k++ {
		ticks = append(ticks, k*step)
	}
	return ticks
}

// spanOf returns the range of one coordinate of a plot's finite points. It is never empty.
func spanOf(plot Plot, axis int) span {
	s := span{math.Inf(1), math.Inf(-1)}
	for _, series := range plot.Series {
		for _, point := range series.Points {
			if v := point[axis]; math.Abs(v) < math.MaxFloat64/16 {
				s = span{min(s.low, v), max(s.high, v)}
			}
		}
	}
	if axis == 1 && plot.Low < plot.High && plot.High-plot.Low < math.MaxFloat64/16 {
		s = span{min(s.low, plot.Low), max(s.high, plot.High)}
	}
	if plot.Bars && axis == 1 {
		s = span{0, max(s.high, 4)} // so that the ticks are whole
	}
	size := max(math.Abs(s.low), math.Abs(s.high))
	if s.low > s.high || size == 0 {
		return span{0, 1}
	}
	lack := max(0, leastRange*size-(s.high-s.low))
	return span{s.low - lack/2, s.high + lack/2}
}

func (p *painter) plot(plot Plot, in canvas.Rect) {
	small := smallSize * p.point
	area := in
	area.Y += p.plotHeading(plot, in)
	area.Height = in.Bottom() - area.Y - 1.3*small
	if area.Height < small {
		return
	}
	ys := spanOf(plot, 1)
	step := ys.step(mgl64.Clamp(area.Height/(2.2*small), 1, 4))
	ys = span{math.Floor(ys.low/step+0.01) * step, math.Ceil(ys.high/step-0.01) * step}
	indent := 2 * small
	for _, tick := range ys.ticks(step) {
		indent = max(indent, p.Width(number(tick, 5), small)+small/2)
	}
	area.X, area.Width = area.X+indent, area.Width-indent
	for _, tick := range ys.ticks(step) {
		y := math.Floor(area.Bottom() - ys.share(tick)*area.Height)
		p.Fill(canvas.Rect{X: area.X, Y: y, Width: area.Width, Height: max(1, math.Round(p.point))}, 0, withAlpha(p.faint, 0.22))
		p.Text(number(tick, 5), canvas.Point{X: area.X - small/2, Y: y}, small, canvas.Right, p.faint)
	}
	xs := span{plot.Left, plot.Right}
	if !(xs.high > xs.low) {
		xs = spanOf(plot, 0)
	}
	if len(plot.BarNames) == 0 {
		p.plotScale(plot.XUnit, xs, area)
	}
	if plot.Bars {
		p.plotBars(plot, ys, area)
		return
	}
	for _, series := range plot.Series {
		p.plotLine(series, xs, ys, area)
	}
}

// plotHeading writes the title and the names of the series, and returns the height they take.
func (p *painter) plotHeading(plot Plot, in canvas.Rect) float64 {
	size, small := textSize*p.point, smallSize*p.point
	at := canvas.Point{X: in.X, Y: in.Y + size/2}
	at.X += size + p.Text(p.Fit(plot.Title, size, in.Width), at, size, canvas.Left, p.ink)
	needed := -small
	for _, series := range plot.Series {
		needed += p.Width(series.Name, small) + 1.6*small
	}
	if len(plot.Series) > 1 && at.X+needed > in.Right() {
		at = canvas.Point{X: in.X, Y: at.Y + 1.3*size}
	}
	for _, series := range plot.Series {
		width := 0.8*small + p.Width(series.Name, small)
		if series.Name == "" || width >= in.Width {
			continue
		}
		if at.X+width >= in.Right() {
			at = canvas.Point{X: in.X, Y: at.Y + 1.3*small}
		}
		if at.Y > in.Y+in.Height/2 { // the rest is for the lines
			return at.Y - 1.3*small - in.Y + 1.4*size
		}
		p.Disc(canvas.Point{X: at.X + small/4, Y: at.Y}, small/4, series.Color)
		at.X += 1.6*small + p.Text(series.Name, canvas.Point{X: at.X + 0.8*small, Y: at.Y}, small, canvas.Left, p.faint)
	}
	return at.Y - in.Y + 1.4*size
}

// plotScale numbers the x axis, leaving room at its right end for the unit.
func (p *painter) plotScale(unit string, xs span, area canvas.Rect) {
	small := smallSize * p.point
	y := area.Bottom() + small
	end := area.Right() - p.Text(unit, canvas.Point{X: area.Right(), Y: y}, small, canvas.Right, p.faint)
	for _, tick := range xs.ticks(xs.step(mgl64.Clamp(area.Width/(4*small), 1, 6))) {
		text, x := number(tick, 5), area.X+xs.share(tick)*area.Width
		if x+p.Width(text, small)/2+small/3 < end {
			p.Text(text, canvas.Point{X: x, Y: y}, small, canvas.Center, p.faint)
		}
	}
}

func (p *painter) plotLine(series Series, xs, ys span, area canvas.Rect) {
	var last canvas.Point
	started := false
	for i, point := range series.Points {
		at := canvas.Point{X: area.X + xs.share(point[0])*area.Width, Y: area.Bottom() - ys.share(point[1])*area.Height}
		if math.IsNaN(at.X+at.Y) || started && i < len(series.Points)-1 && math.Hypot(at.X-last.X, at.Y-last.Y) < p.point {
			continue
		}
		if started {
			p.Line(last, at, 1.8*p.point, series.Color)
		}
		last, started = at, true
	}
	if started && series.Color.A == 255 { // a faint line is in the background, and has no head
		p.Disc(last, 2.8*p.point, series.Color)
	}
}

func (p *painter) plotBars(plot Plot, ys span, area canvas.Rect) {
	if len(plot.Series) == 0 {
		return
	}
	bars, small := plot.Series[0], smallSize*p.point
	pitch, widest := area.Width/float64(len(bars.Points)), 0.0
	for _, name := range plot.BarNames {
		widest = max(widest, p.Width(name, small))
	}
	// Every so many bars are named, about the middle one.
	stride := int(mgl64.Clamp(math.Ceil((widest+small/2)/pitch), 1, float64(len(bars.Points))))
	for i, bar := range bars.Points {
		x, height := area.X+float64(i)*pitch, ys.share(bar[1])*area.Height
		if height > 0 {
			p.Fill(canvas.Rect{X: x + 0.08*pitch, Y: area.Bottom() - height, Width: 0.84 * pitch, Height: height}, 1.5*p.point, bars.Color)
		}
		if middle := x + pitch/2; i < len(plot.BarNames) && (i-len(bars.Points)/2)%stride == 0 {
			room := 2*(area.Right()-middle) + small
			p.Text(p.Fit(plot.BarNames[i], small, min(room, area.Width)), canvas.Point{X: middle, Y: area.Bottom() + small}, small, canvas.Center, p.faint)
		}
	}
}

var tidyNumber = strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e−", "-", "−")

// number writes a value with at most some significant digits.
func number(value float64, digits int) string {
	if value == 0 {
		return "0"
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64)
	return tidyNumber.Replace(strconv.FormatFloat(rounded, 'g', 5, 64))
}
