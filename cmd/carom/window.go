package main

import (
	"context"
	"image"

	"github.com/carom-sim/carom/cmd/internal/desktop"
	"github.com/carom-sim/carom/cmd/internal/panels"
	"github.com/carom-sim/carom/cmd/internal/window"
	"github.com/carom-sim/carom/scenes"
)

type windowCmd struct {
	Scene string `arg:"" optional:"" default:"welcome" help:"A scene file, or the name of a built-in scene."`
	sceneOptions
	Paused bool        `help:"Start paused."`
	Bare   bool        `help:"Start with no panels or overlays. Tab shows them."`
	Mute   bool        `help:"Start with the sound off, whatever the scene says. M turns it on."`
	Size   pictureSize `placeholder:"WxH" help:"The window's size. Default: one that suits the screen."`
}

func (c *windowCmd) Run(ctx context.Context) error {
	return desktop.Run(func() error { return c.open(ctx) })
}

func (c *windowCmd) open(ctx context.Context) error {
	if err := c.checkThreads(); err != nil {
		return err
	}
	document, err := scenes.Open(c.Scene)
	if err != nil {
		return err
	}
	return window.Run(ctx, document, window.Options{
		Size: image.Pt(c.Size.width, c.Size.height), Paused: c.Paused, Bare: c.Bare, Mute: c.Mute,
		Overrides: c.Set, Threads: c.Threads, NewOverlay: panels.New,
	})
}
