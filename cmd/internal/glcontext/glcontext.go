// Package glcontext provides an OpenGL 4.1 core context: a window's, or one that needs no window,
// and on Linux no display.
package glcontext

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// Open makes a context current on the calling goroutine, which stays locked to its thread until
// it calls release. On macOS that must be the main goroutine.
func Open() (release func(), err error) {
	runtime.LockOSThread()
	destroy, eglError := openEGL()
	if eglError != nil {
		if destroy, err = openHiddenWindow(); err != nil {
			runtime.UnlockOSThread()
			return nil, fmt.Errorf("drawing needs OpenGL 4.1, and none was found (%v; %v). %s", eglError, err, advice)
		}
	}
	return func() {
		destroy()
		runtime.UnlockOSThread()
	}, nil
}

func openHiddenWindow() (destroy func(), err error) {
	// With no display, glfw.Init succeeds and the next call panics.
	defer func() {
		if recover() != nil {
			err = errors.New("there is no display for a hidden window")
		}
	}()
	if !hasDisplay() {
		return nil, errors.New("there is no display for a hidden window")
	}
	if err := glfw.Init(); err != nil {
		return nil, err
	}
	if _, err := NewWindow(16, 16); err != nil {
		glfw.Terminate()
		return nil, err
	}
	return glfw.Terminate, nil
}

// NewWindow makes a hidden window, once GLFW has started, and makes its context current.
func NewWindow(width, height int) (window *glfw.Window, err error) {
	// The binding panics on errors that it does not expect, such as finding no suitable pixel format.
	defer func() {
		if cause := recover(); cause != nil {
			window, err = nil, fmt.Errorf("%v", cause)
		}
	}()
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	window, err = glfw.CreateWindow(width, height, "carom", nil, nil)
	if err != nil {
		return nil, err
	}
	if window == nil || window.Handle() == nil {
		return nil, errors.New("the system made no window")
	}
	window.MakeContextCurrent()
	return window, gl.Init()
}
