package rigid_test

import (
	"errors"
	"fmt"
	"log"
	"math"

	"github.com/carom-sim/carom/rigid"
	"github.com/go-gl/mathgl/mgl64"
)

// must ends the program on an error, to keep the examples short.
func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// A ball is thrown with no spin. It bounces, slides, and ends rolling at 5/7 of its speed.
func Example() {
	world := must(rigid.NewWorld(rigid.DefaultSettings()))
	must(world.AddObstacle(rigid.ObstacleDef{Shape: rigid.Plane{Normal: mgl64.Vec3{0, 1, 0}}}))
	ball := must(world.AddBody(rigid.BodyDef{
		Radius:   0.05,
		Mass:     0.2,
		Material: rigid.Material{Surface: rigid.Surface{Restitution: 0.5, Friction: 0.3}},
		Position: mgl64.Vec3{0, 1.05, 0},
		Velocity: mgl64.Vec3{1.4, 0, 0},
	}))
	world.OnImpact(func(hit rigid.Impact) {
		if hit.Speed > 1 {
			fmt.Printf("bounce at %.6f s, %.3f m/s\n", hit.Time, hit.Speed)
		}
	})
	if err := world.RunTo(3); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("rolls at %.6f m/s\n", must(world.Body(ball)).Velocity.X())
	// Output:
	// bounce at 0.451524 s, 4.429 m/s
	// bounce at 0.903047 s, 2.215 m/s
	// bounce at 1.128809 s, 1.107 m/s
	// rolls at 1.000000 m/s
}

// Galperin's billiard: with a mass ratio of 100⁴, the impacts count out five digits of π.
func ExampleWorld_Impacts() {
	world := must(rigid.NewWorld(rigid.Settings{Step: 0.01}))
	ideal := rigid.Material{Surface: rigid.Surface{Restitution: 1}}
	must(world.AddObstacle(rigid.ObstacleDef{Shape: rigid.Plane{Normal: mgl64.Vec3{1, 0, 0}}}))
	must(world.AddBody(rigid.BodyDef{Radius: 0.1, Mass: 1, Material: ideal, Position: mgl64.Vec3{1, 0, 0}}))
	must(world.AddBody(rigid.BodyDef{Radius: 0.1, Mass: 1e8, Material: ideal, Position: mgl64.Vec3{2, 0, 0}, Velocity: mgl64.Vec3{-1, 0, 0}}))
	if err := world.RunTo(100); err != nil {
		log.Fatal(err)
	}
	fmt.Println(world.Impacts())
	// Output: 31415
}

// A pendulum let go from the horizontal pulls with three times its weight at the bottom.
func ExampleWorld_AddLink() {
	world := must(rigid.NewWorld(rigid.DefaultSettings()))
	bob := must(world.AddBody(rigid.BodyDef{Radius: 0.05, Mass: 1, Position: mgl64.Vec3{1, 2, 0}}))
	rope := must(world.AddLink(rigid.LinkDef{
		Kind:   rigid.Rope,
		Ends:   rigid.Ends{A: bob, AnchorB: mgl64.Vec3{0, 2, 0}}, // with no B, a point in the world
		Length: 1,
	}))
	for must(world.Body(bob)).Position.X() > 0 {
		if err := world.Step(); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Printf("%.1f N\n", must(world.Link(rope)).Tension)
	// Output: 29.4 N
}

// A charge in a magnetic field goes round a circle of radius m·v/(q·B).
func ExampleWorld_SetForceFunc() {
	world := must(rigid.NewWorld(rigid.Settings{Step: 0.01, Integrator: rigid.RK4}))
	ion := must(world.AddBody(rigid.BodyDef{Radius: 0.01, Mass: 1, Velocity: mgl64.Vec3{3, 0, 0}}))
	world.SetForceFunc(func(time float64, body rigid.Body) (force, torque mgl64.Vec3) {
		return body.Velocity.Cross(mgl64.Vec3{0, 0, 2}), mgl64.Vec3{}
	})
	if err := world.RunTo(math.Pi / 2); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("the circle is %.6f m across\n", must(world.Body(ion)).Position.Len())
	// Output: the circle is 3.000000 m across
}

// Sampling between steps on a copy leaves the run itself as it would have been.
func ExampleWorld_StepWithin() {
	world := must(rigid.NewWorld(rigid.DefaultSettings()))
	ball := must(world.AddBody(rigid.BodyDef{Radius: 0.05, Mass: 1}))
	sample := new(rigid.World)
	for _, time := range []float64{0.01, 0.333, 1} {
		for must(world.StepWithin(time)) {
		}
		sample.CopyFrom(world)
		if err := sample.RunTo(time); err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%.3f s: %.5f m/s\n", time, must(sample.Body(ball)).Velocity.Y())
	}
	// Output:
	// 0.010 s: -0.09810 m/s
	// 0.333 s: -3.26673 m/s
	// 1.000 s: -9.81000 m/s
}

// A compound's centre of mass and inertia follow from its spheres.
func ExampleWorld_AddBody_compound() {
	world := must(rigid.NewWorld(rigid.DefaultSettings()))
	dumbbell := must(world.AddBody(rigid.BodyDef{Parts: []rigid.Part{
		{Radius: 0.1, Mass: 3},
		{Radius: 0.1, Mass: 1, Offset: mgl64.Vec3{1, 0, 0}},
	}}))
	fmt.Printf("centre %.2f, moments %.3f\n", must(world.Body(dumbbell)).Position, must(world.Inertia(dumbbell)).Diag())
	// Output: centre [0.25 0.00 0.00], moments [0.016 0.766 0.766]
}

func ExampleTimeOfImpact() {
	// Spheres of radius 2 and 3, whose centres would pass 3 apart.
	fmt.Println(rigid.TimeOfImpact(mgl64.Vec3{-10, 3, 0}, mgl64.Vec3{2, 0, 0}, 2+3))
	// Output: 3 true
}

func ExampleFieldError() {
	world := must(rigid.NewWorld(rigid.DefaultSettings()))
	_, err := world.AddBody(rigid.BodyDef{Radius: -1, Mass: 1})
	if fault, ok := errors.AsType[*rigid.FieldError](err); ok {
		fmt.Printf("%s: %s\n", fault.Field, fault.Problem)
	}
	// Output: Radius: must be above 0, not -1
}
