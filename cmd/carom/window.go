package main

import (
	"context"
	"image"
	"strconv"
	"strings"

	"github.com/carom-sim/carom/cmd/internal/panels"
	"github.com/carom-sim/carom/cmd/internal/window"
	"github.com/carom-sim/carom/scenes"
)

// The range of each side of the window.
const smallestWindow, largestWindow = 16, 16384

type windowCmd struct {
	Scene string `arg:"" optional:"" default:"welcome" help:"A scene file, or the name of a built-in scene."`
	sceneOptions
	Paused bool   `help:"Start paused."`
	Bare   bool   `help:"Start with no panels or overlays. Tab shows them."`
	Size   string `placeholder:"WxH" help:"The window's size. Default: one that suits the screen."`
}

func (c *windowCmd) Run(ctx context.Context) error {
	size, err := c.size()
	if err != nil {
		return err
	}
	if c.Threads < 0 || c.Threads > mostThreads {
		return badInput("--threads must be from 1 to %d, or 0 for every core, not %d", mostThreads, c.Threads)
	}
	document, err := scenes.Open(c.Scene)
	if err != nil {
		return err
	}
	return window.Run(ctx, document, window.Options{
		Size: size, Paused: c.Paused, Bare: c.Bare, Overrides: c.Set, Threads: c.Threads, NewOverlay: panels.New,
	})
}

func (c *windowCmd) size() (size image.Point, err error) {
	if c.Size == "" {
		return size, nil
	}
	width, height, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(c.Size), "x")
	size.X, _ = strconv.Atoi(width)
	size.Y, _ = strconv.Atoi(height)
	if min(size.X, size.Y) < smallestWindow || max(size.X, size.Y) > largestWindow {
		return size, badInput("--size must be like 1280x720, with sides from %d to %d, not %q", smallestWindow, largestWindow, c.Size)
	}
	return size, nil
}
