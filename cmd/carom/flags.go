package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/carom-sim/carom/cmd/internal/safefile"
	"github.com/carom-sim/carom/scenes"
)

// sceneFlags are those of every command that needs a scene.
type sceneFlags struct {
	Scene string `arg:"" help:"A scene file, or the name of a built-in scene."`
	sceneOptions
}

// sceneOptions are sceneFlags without the scene, for a command that has a default one.
type sceneOptions struct {
	Set     []string `sep:"none" placeholder:"PATH=VALUE" help:"Change a value of the scene, such as bodies.cue.velocity=[2,0,0]. Can be repeated."`
	Threads int      `placeholder:"N" help:"How many threads to use. Default: every core. Results do not depend on it."`
}

// mostThreads is far above any machine's cores, and keeps a slip from exhausting memory.
const mostThreads = 4096

func (o *sceneOptions) checkThreads() error {
	if o.Threads < 0 || o.Threads > mostThreads {
		return badInput("--threads must be from 1 to %d, or 0 for every core, not %d", mostThreads, o.Threads)
	}
	return nil
}

// build loads and builds the scene, and prints its warnings.
func (f *sceneFlags) build() (*scenes.Instance, error) {
	in, warnings, err := f.buildQuietly()
	printWarnings(warnings)
	return in, err
}

func printWarnings(warnings []scenes.Problem) {
	for _, warning := range warnings {
		warning.Message = "warning: " + warning.Message
		fmt.Fprintln(os.Stderr, warning)
	}
}

// buildQuietly works on another goroutine, so that Ctrl+C need not wait for a large scene.
func (f *sceneFlags) buildQuietly() (*scenes.Instance, []scenes.Problem, error) {
	if err := f.checkThreads(); err != nil {
		return nil, nil, err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	var in *scenes.Instance
	var warnings []scenes.Problem
	done := make(chan error, 1)
	go func() {
		scene, err := scenes.Load(f.Scene, f.Set...)
		if err == nil {
			in, err = scene.Build()
		}
		if err == nil {
			in.World.SetThreads(f.Threads)
			warnings = in.Warnings()
		}
		done <- err
	}()
	select {
	case err := <-done:
		return in, warnings, err
	case <-ctx.Done():
		return nil, nil, context.Canceled
	}
}

// protect refuses outputs that would overwrite the scene, a file that it reads, or each other.
// Empty names are passed over.
func (f *sceneFlags) protect(scene *scenes.Scene, outputs ...string) error {
	for i, output := range outputs {
		if output == "" {
			continue
		}
		for _, input := range append(scene.Files(), f.Scene) {
			if _, err := os.Stat(input); err == nil && safefile.Same(output, input) {
				return badInput("writing %s would overwrite a file of the scene; choose another name", output)
			}
		}
		for _, other := range outputs[:i] {
			if other != "" && safefile.Same(output, other) {
				return badInput("two outputs are both %s; give each its own name", output)
			}
		}
	}
	return nil
}
