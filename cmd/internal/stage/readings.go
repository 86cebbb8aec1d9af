package stage

import (
	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
	"github.com/go-gl/mathgl/mgl64"
)

// reading is the values of a plot's series at one time.
type reading = mgl64.Vec3

// read reports false if the plot is not one over time, or what it is about is not in the world.
func read(w *rigid.World, plot scenes.Plot) (reading, bool) {
	if _, overTime := plotKinds[plot.Quantity]; !overTime {
		return reading{}, false
	}
	switch {
	case plot.Quantity == "impacts":
		return reading{float64(w.Impacts())}, true
	case plot.Quantity == "tension":
		return readTension(w, plot.Body)
	case plot.Body != "":
		id, _ := scenes.FindBody(w, plot.Body)
		body, err := w.Body(id)
		return readBody(body, plot.Quantity, w.Settings().Gravity), err == nil
	}
	switch totals := w.Totals(); plot.Quantity {
	case "momentum":
		return totals.Momentum, true
	case "angular_momentum":
		return totals.AngularMomentum, true
	default:
		return reading{totals.Kinetic(), totals.Energy() - totals.Kinetic(), totals.Energy()}, plot.Quantity == "energy"
	}
}

func readBody(body rigid.Body, name string, gravity mgl64.Vec3) reading {
	switch name {
	case "energy":
		potential := -body.Mass * gravity.Dot(body.Position)
		return reading{body.Kinetic(), potential, body.Kinetic() + potential}
	case "momentum":
		return body.Momentum
	case "angular_momentum":
		return body.AngularMomentum
	case "x", "y", "z":
		return reading{body.Position[name[0]-'x']}
	case "vx", "vy", "vz":
		return reading{body.Velocity[name[1]-'x']}
	case "spin":
		return reading{body.AngularVelocity.Len()}
	}
	return reading{body.Velocity.Len()}
}

func readTension(w *rigid.World, name string) (reading, bool) {
	for link := range w.Links() {
		if link.Def.Name == name {
			return reading{link.Tension}, w.Steps() > 0 // it is a mean over the last step
		}
	}
	for spring := range w.Springs() {
		if spring.Def.Name == name {
			return reading{spring.Tension}, true
		}
	}
	return reading{}, false
}
