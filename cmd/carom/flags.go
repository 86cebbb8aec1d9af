package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io/fs"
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
	if f.Threads < 0 || f.Threads > mostThreads {
		return nil, nil, badInput("--threads must be from 1 to %d, or 0 for every core, not %d", mostThreads, f.Threads)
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

// Numbers on the command line are read as in a scene file: 1/240, 10ms, 90km/h.
type (
	seconds      float64
	meters       float64
	speed        float64
	acceleration float64
)

func (x *seconds) UnmarshalText(text []byte) error      { return parseInto(x, text, "s") }
func (x *meters) UnmarshalText(text []byte) error       { return parseInto(x, text, "m") }
func (x *speed) UnmarshalText(text []byte) error        { return parseInto(x, text, "m/s") }
func (x *acceleration) UnmarshalText(text []byte) error { return parseInto(x, text, "m/s^2") }

func parseInto[T ~float64](x *T, text []byte, unit string) error {
	number, err := scenes.ParseNumber(string(text), unit)
	if *x = T(number); err == nil && number < 0 {
		return fmt.Errorf("must be at least 0, not %g", number)
	}
	return err
}

// printResult gives write a buffer on standard output, whose errors need only be checked here.
func printResult(write func(out *bufio.Writer)) error {
	out := bufio.NewWriterSize(os.Stdout, 64<<10)
	write(out)
	return unwritten(out.Flush())
}

// unwritten explains a failure to write to standard output.
func unwritten(err error) error {
	var failed *fs.PathError
	switch {
	case errors.Is(err, syscall.EPIPE):
		return errors.New("the pipe was closed before all the output was written")
	case errors.As(err, &failed):
		return fmt.Errorf("cannot write the output: %w", failed.Err)
	}
	return err
}
