package scenes_test

import (
	"fmt"
	"log"

	"github.com/carom-sim/carom/scenes"
)

// A built-in scene or a file is loaded with a change, as by --set, and run.
func Example() {
	scene, err := scenes.Load("projectiles", "params.speed=20")
	if err != nil {
		log.Fatal(err)
	}
	instance, err := scene.Build()
	if err != nil {
		log.Fatal(err)
	}
	if err := instance.World.RunTo(5); err != nil {
		log.Fatal(err)
	}
	id, _ := scenes.FindBody(instance.World, "45°")
	ball, _ := instance.World.Body(id)
	fmt.Printf("it lands at %.1f m\n", ball.Position.X())
	// Output: it lands at 40.8 m
}

// An edit keeps the rest of the text as it was written.
func ExampleDocument_Set() {
	text := "bodies:\n  - {name: cue, radius: 3 cm}  # the white one\n"
	document, err := scenes.NewDocument("shot.yaml", []byte(text))
	if err != nil {
		log.Fatal(err)
	}
	document, err = document.Set("bodies.cue.mass", 0.17)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(document.Bytes()))
	// Output:
	// bodies:
	//   - {name: cue, radius: 3 cm, mass: 0.17}  # the white one
}
