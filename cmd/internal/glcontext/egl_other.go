//go:build !linux

package glcontext

import "errors"

const advice = "Update the graphics driver"

func openEGL() (destroy func(), err error) { return nil, errors.New("EGL is only used on Linux") }

func hasDisplay() bool { return true }
