// Carom is a 3D rigid-body sandbox in which every impact is solved at its exact time.
// "carom --help" lists its commands, and docs/commands.md describes them.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
	"github.com/carom-sim/carom/scenes"
)

// cli has a field for each command, whose Run method may take the context that Ctrl+C cancels.
type cli struct {
	Window windowCmd `cmd:"" default:"withargs" help:"Open a scene in the window. This is what carom does with no command."`
	Run    runCmd    `cmd:"" help:"Simulate a scene with no graphics, and report or export the results."`
	Record recordCmd `cmd:"" help:"Render a scene to a video, a GIF or pictures. It needs no display."`
	Check  checkCmd  `cmd:"" help:"Check a scene, and warn of likely mistakes."`

	Scenes     scenesCmd     `cmd:"" help:"List the built-in scenes, or print one to start from."`
	Aim        aimCmd        `cmd:"" help:"Find the launch angles for a range or a height."`
	Schema     schemaCmd     `cmd:"" help:"Print the JSON Schema of scene files, for editors."`
	Completion completionCmd `cmd:"" help:"Print a script that completes carom's commands in a shell."`

	Version kong.VersionFlag `help:"Print the version."`
}

// Exit statuses.
const (
	exitFailed      = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

func main() {
	// With this, a write to a closed pipe returns an error, and outputs are tidied away.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	os.Exit(report(execute(untilInterrupted(), os.Args[1:])))
}

func execute(ctx context.Context, args []string) error {
	parser := kong.Must(&cli{}, kong.Name("carom"), kong.Description(description), kong.Vars{"version": "carom " + version()},
		kong.WithHyphenPrefixedParameters(true), kong.BindTo(ctx, (*context.Context)(nil)),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}), kong.Help(printHelp))
	if meant := misspeltCommand(parser, args); meant != "" {
		return badInput("%q is no command, file or built-in scene; did you mean %q?", args[0], meant)
	}
	command, err := parser.Parse(helpAsFlag(args))
	if err != nil {
		return usageError(err, parser, args)
	}
	return command.Run()
}

// inputError is a mistake on the command line.
type inputError struct{ error }

// badInput returns an error that ends the program with status 2.
func badInput(format string, args ...any) error { return inputError{fmt.Errorf(format, args...)} }

// report prints an error and returns the exit status.
func report(err error) int {
	var inScene *scenes.Error
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(os.Stderr, "carom: interrupted")
		return exitInterrupted
	case errors.As(err, &inScene):
		fmt.Fprintln(os.Stderr, inScene)
		return exitBadInput
	case errors.As(err, new(inputError)):
		fmt.Fprintln(os.Stderr, "carom:", err)
		return exitBadInput
	}
	fmt.Fprintln(os.Stderr, "carom:", err)
	return exitFailed
}
