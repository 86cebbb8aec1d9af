package scenes

import (
	"strings"
	"testing"
)

func TestSleepCanBeTurnedOffAndIsSaved(t *testing.T) {
	const resting = "bodies: [{name: ball, position: [0, 0.05, 0]}]\nobstacles: [{shape: plane}]\n"
	for key, sleeps := range map[string]bool{"": true, "sleep: true": true, "sleep: null": true, "sleep: false": false} {
		document, _ := NewDocument("", []byte(resting+key))
		scene, err := document.Scene()
		if err != nil {
			t.Fatal(err)
		}
		in, err := scene.Build()
		if err != nil {
			t.Fatal(err)
		}
		if in.World.Settings().NoSleep == sleeps {
			t.Errorf("with %q, NoSleep is %v", key, sleeps)
		}
		in.Scene.Sleep = new(!sleeps) // it is the world's setting that is saved
		captured, err := in.Capture(in.World)
		var text strings.Builder
		if err == nil {
			err = captured.Write(&text, "")
		}
		if err != nil || strings.Contains(text.String(), "sleep: false") == sleeps || strings.Contains(text.String(), "sleep: true") {
			t.Errorf("with %q: %v, and it is saved as:\n%s", key, err, &text)
		}
	}
}

func TestASceneOfZeroValuesSleeps(t *testing.T) {
	var scene Scene
	var text strings.Builder
	settings, err := scene.Settings()
	if err == nil {
		err = scene.Write(&text, "")
	}
	if err != nil || settings.NoSleep || strings.Contains(text.String(), "sleep") {
		t.Errorf("%v; NoSleep is %v, and it is saved as:\n%s", err, settings.NoSleep, &text)
	}
}
