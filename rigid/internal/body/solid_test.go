package body

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// The search for impacts trusts these bounds, so a sphere that broke them could tunnel.
func TestSwayBoundsTheSpeedAndTheAccelerationOfEverySphere(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	any := func() vec { return vec{X: r.NormFloat64(), Y: r.NormFloat64(), Z: r.NormFloat64()} }
	for n := range 3000 {
		form, slender := new(Form), math.Pow(100, -r.Float64())
		for range 2 { // in opposite pairs, about the centre of mass
			offset := any().Scale(slender).Add(vec{X: r.NormFloat64()})
			form.Parts = append(form.Parts, Part{Offset: offset, Radius: slender / 4, Mass: 1}, Part{Offset: offset.Neg(), Radius: slender / 4, Mass: 1})
		}
		var b Set
		build, i := NewBuild(0, 0, form), b.Add()
		b.Define(i, &build, 0, &Pose{Orientation: geom.Identity.Turn(any()), Spin: any()})
		start, while := b.Pose(i), 10*r.Float64()
		if n%2 == 1 { // a held body turns by less than a radian in a substep
			while /= 30
			b.Steer(i).ContactTorque = b.AngularMomentum(i, start.Orientation, any()).Scale(r.Float64() / while)
		}
		mostSpeed, mostAccel := b.Sway(i, &start, while)
		for part := range b.PartCount(i) {
			armAt := func(time float64) vec {
				pose := b.PoseAt(i, time)
				arm, _ := b.PartOf(i, part, &pose)
				return arm
			}
			dt := while / 20
			for time := dt; time < while-dt/2; time += 3 * dt {
				before, now, after := armAt(time-dt), armAt(time), armAt(time+dt)
				speed, accel := after.Sub(now).Len()/dt, after.Add(before).AddScaled(now, -2).Len()/(dt*dt)
				if share := now.Len() / build.Radius; speed > mostSpeed*share*(1+1e-3) || accel > mostAccel*share {
					t.Fatalf("case %d: speed %g and acceleration %g, against %g and %g", n, speed, accel, mostSpeed*share, mostAccel*share)
				}
			}
		}
	}
}
