package window

import (
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"
)

// This file fits the keys to the user's keyboard layout. GLFW names a key by its place on a US one.

// flyKeys go right, up and forward.
var flyKeys = map[glfw.Key]mgl64.Vec3{
	glfw.KeyW: {0, 0, 1}, glfw.KeyS: {0, 0, -1}, glfw.KeyA: {-1, 0, 0},
	glfw.KeyD: {1, 0, 0}, glfw.KeyQ: {0, -1, 0}, glfw.KeyE: {0, 1, 0},
}

// asPrinted returns a key by what the layout prints on it, so that Ctrl+Z is Ctrl+Z in France.
// Digits, and the letters of other alphabets, go by their place.
func asPrinted(place glfw.Key) glfw.Key {
	if place < glfw.KeyApostrophe || place > glfw.KeyGraveAccent || place >= glfw.Key0 && place <= glfw.Key9 {
		return place
	}
	scancode := glfw.GetKeyScancode(place)
	if scancode < 0 { // a remote desktop's keyboard may have no key there
		return place
	}
	if name := strings.ToUpper(glfw.GetKeyName(place, scancode)); len(name) == 1 {
		return glfw.Key(name[0]) // GLFW's codes are ASCII's
	}
	return place
}

// fliesByPlace reports whether the keys that fly are the cluster under the left hand, whatever is
// printed on them. Where that would hide a command, as it would R on Colemak, they go by letter.
func fliesByPlace() bool {
	for place := range flyKeys {
		if key := asPrinted(place); plainKeys[key] != nil || key == glfw.KeyPeriod || key == glfw.KeyComma {
			return false
		}
	}
	return true
}

// flight returns the way that a key flies, if it does.
func flight(key Key) (way mgl64.Vec3, flies bool) {
	if fliesByPlace() {
		way, flies = flyKeys[key.Place]
	} else {
		way, flies = flyKeys[key.Printed]
	}
	return way, flies
}

// flyLabel names the keys that fly, for the help.
func flyLabel() string {
	const usual = "W A S D, Q E"
	if !fliesByPlace() {
		return usual
	}
	return strings.Map(func(r rune) rune {
		if _, flies := flyKeys[glfw.Key(r)]; flies {
			return rune(asPrinted(glfw.Key(r)))
		}
		return r
	}, usual)
}

// stepsFor returns how many steps on a typed character asks for. It goes by the character before
// the key, since AZERTY needs Shift for a plain full stop.
func stepsFor(character rune, key Key) int {
	if steps, ok := map[rune]int{'.': 1, ',': -1, '>': manySteps, '<': -manySteps}[character]; ok {
		return steps
	}
	steps := map[glfw.Key]int{glfw.KeyPeriod: 1, glfw.KeyComma: -1}[key.Printed]
	if key.Mods&glfw.ModShift != 0 {
		steps *= manySteps
	}
	return steps
}
