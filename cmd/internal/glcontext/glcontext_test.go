package glcontext

import "testing"

// The binding panics here, before GLFW has started, as it does on a Mac with no suitable pixel format.
func TestAPanicOfTheBindingIsAnError(t *testing.T) {
	if window, err := NewWindow(16, 16); window != nil || err == nil {
		t.Errorf("got %v and %v", window, err)
	}
}
