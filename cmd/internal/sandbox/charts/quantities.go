package charts

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom-sim/carom/rigid"
)

// Quantity is something that can be plotted against time, as one line or several.
type Quantity struct {
	Name, Unit string
	columns    []string
	first      int // the place of its first column in a reading
	// parts is the size of the terms of a sum that is often conserved at 0.
	parts func(*sample) float64
}

var (
	axes       = []string{"x", "y", "z"}
	axesAndAll = []string{"x", "y", "z", "magnitude"}
)

// WorldQuantities are the sums over all bodies, in the order of appendTotals.
var WorldQuantities = laidOut([]Quantity{
	{Name: "Energy", Unit: "J", columns: []string{"total", "motion", "spin", "gravity", "springs", "gravitation"}},
	{Name: "Momentum", Unit: "kg·m/s", columns: axesAndAll, parts: func(s *sample) float64 { return s.totals.Mass * s.speed() }},
	{Name: "Angular momentum", Unit: "kg·m²/s", columns: axesAndAll},
	{Name: "Centre of mass", Unit: "m", columns: axes, parts: func(s *sample) float64 { return s.time * s.speed() }},
})

// speed is the root mean square speed of the bodies, weighted by mass.
func (s *sample) speed() float64 {
	if s.totals.Mass == 0 {
		return 0
	}
	return math.Sqrt(2 * s.totals.Translational / s.totals.Mass)
}

func appendTotals(values []float64, t rigid.Totals) []float64 {
	values = append(values, t.Energy(), t.Translational, t.Rotational, t.Gravity, t.Spring, t.Gravitation)
	return append(appendVectors(values, t.Momentum, t.AngularMomentum), t.CenterOfMass[:]...)
}

// bodyQuantities are in the order of readBody.
var bodyQuantities = laidOut([]Quantity{
	{Name: "Position", Unit: "m", columns: axes},
	{Name: "Velocity", Unit: "m/s", columns: axesAndAll},
	{Name: "Momentum", Unit: "kg·m/s", columns: axesAndAll},
	{Name: "Angular velocity", Unit: "rad/s", columns: axesAndAll},
	{Name: "Angular momentum", Unit: "kg·m²/s", columns: axesAndAll},
	{Name: "Energy", Unit: "J", columns: []string{"total", "motion", "spin", "gravity"}},
	{Name: "Forces", Unit: "N", columns: ForceNames},
})

// ForceNames names the vectors that ForceList returns.
var ForceNames = []string{"weight", "gravitation", "normal", "friction", "drag", "buoyancy", "spring", "tension", "applied"}

// ForceList returns the forces on a body in the order of ForceNames.
func ForceList(f rigid.Forces) []mgl64.Vec3 {
	return []mgl64.Vec3{f.Weight, f.Gravitation, f.Normal, f.Friction, f.Drag, f.Buoyancy, f.Spring, f.Tension, f.Applied}
}

func readBody(w *rigid.World, id rigid.BodyID) []float64 {
	b, err := w.Body(id)
	if err != nil {
		return nil
	}
	last := bodyQuantities[len(bodyQuantities)-1]
	values := append(make([]float64, 0, last.first+len(last.columns)), b.Position[:]...)
	values = appendVectors(values, b.Velocity, b.Momentum, b.AngularVelocity, b.AngularMomentum)
	motion, spin := b.Momentum.Dot(b.Velocity)/2, b.AngularMomentum.Dot(b.AngularVelocity)/2
	height := -b.Mass * w.Settings().Gravity.Dot(b.Position)
	values = append(values, motion+spin+height, motion, spin, height)
	forces, _ := w.Forces(id) // the body exists
	for _, force := range ForceList(forces) {
		values = append(values, force.Len())
	}
	return values
}

var connectorQuantities = laidOut([]Quantity{
	{Name: "Tension", Unit: "N", columns: []string{"tension"}},
	{Name: "Length", Unit: "m", columns: []string{"length"}},
})

// QuantitiesOf returns what can be plotted of a rigid.BodyID, SpringID or LinkID.
func QuantitiesOf(object any) []Quantity {
	switch object.(type) {
	case rigid.BodyID:
		return bodyQuantities
	case rigid.SpringID, rigid.LinkID:
		return connectorQuantities
	}
	return nil
}

// read returns every column of QuantitiesOf(object), or nil if the object is gone.
func read(w *rigid.World, object any) []float64 {
	switch id := object.(type) {
	case rigid.BodyID:
		return readBody(w, id)
	case rigid.SpringID:
		if s, err := w.Spring(id); err == nil {
			return []float64{s.Tension, s.To.Sub(s.From).Len()}
		}
	case rigid.LinkID:
		if l, err := w.Link(id); err == nil {
			return []float64{l.Tension, l.To.Sub(l.From).Len()}
		}
	}
	return nil
}

func appendVectors(values []float64, vectors ...mgl64.Vec3) []float64 {
	for _, v := range vectors {
		values = append(values, v[0], v[1], v[2], v.Len())
	}
	return values
}

func laidOut(quantities []Quantity) []Quantity {
	for i := 1; i < len(quantities); i++ {
		quantities[i].first = quantities[i-1].first + len(quantities[i-1].columns)
	}
	return quantities
}
