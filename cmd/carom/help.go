package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/carom-sim/carom/scenes"
)

const description = `A 3D rigid-body sandbox in which every impact is solved at its exact time.

A scene is a YAML or JSON file, or the name of a built-in one.`

// examples end the help of the program, under "", and of each command.
var examples = map[string]string{
	"": `
  carom                                  open the window on the welcome scene
  carom scenes                           list the built-in scenes
  carom scenes welcome > mine.yaml       start a scene of your own
  carom mine.yaml                        open it; it reloads when you save
  carom record mine.yaml -o mine.mp4     make a video, with no display needed
  carom run mine.yaml --out mine.csv     get the numbers`,
	"run": `
  carom run welcome --duration 2
  carom run welcome --json --set 'gravity=[0,-1.62,0]'
  carom run welcome --out paths.csv --every 10ms --impacts impacts.csv
  carom run welcome --out blender.glb
  carom run welcome --duration 8 --save settled.yaml`,
	"record": `
  carom record welcome -o welcome.mp4
  carom record welcome -o still.png --from 2 --size 4k
  carom record welcome -o loop.gif --duration 4 --fps 25
  carom record welcome -o slow.mp4 --playback 0.2 --samples 16 --size 1080x1920
  carom record welcome -o frames/ --from 5 --duration 5 --transparent`,
	"window": `
  carom welcome --paused
  carom mine.yaml --bare --size 1920x1080`,
	"check": `
  carom check welcome
  carom check welcome --json`,
	"scenes": `
  carom scenes
  carom scenes welcome > mine.yaml`,
	"aim": `
  carom aim --speed 20 --range 30
  carom aim --speed 90km/h --height 8 --gravity 1.62 --json`,
	"schema": `
  carom schema > carom.schema.json`,
	"completion": `
  source <(carom completion bash)
  source <(carom completion zsh)
  carom completion fish | source`,
}

func printHelp(options kong.HelpOptions, ctx *kong.Context) error {
	// The default command is selected even when none is named, and its help would hide the others.
	name := ""
	if selected := ctx.Selected(); selected != nil && slices.Contains(ctx.Args, selected.Name) {
		name = selected.Name
	} else {
		ctx.Path = ctx.Path[:1]
	}
	if err := kong.DefaultHelpPrinter(options, ctx); err != nil || examples[name] == "" {
		return err
	}
	_, err := fmt.Fprintf(ctx.Stdout, "\nExamples:%s\n", examples[name])
	return err
}

// helpAsFlag turns "carom help run" into "carom run --help", and "carom version" likewise.
func helpAsFlag(args []string) []string {
	if len(args) > 0 && (args[0] == "help" || args[0] == "version") {
		return slices.Concat(args[1:], []string{"--" + args[0]})
	}
	return args
}

// misspeltCommand returns the command that the first argument is a slip for, which would otherwise
// be taken for a scene to open.
func misspeltCommand(parser *kong.Kong, args []string) (meant string) {
	for _, command := range parser.Model.Children {
		if len(args) == 0 || args[0] == command.Name {
			return ""
		} else if isSlip(strings.ToLower(args[0]), command.Name) {
			meant = command.Name
		}
	}
	if _, err := os.Stat(args[0]); meant == "" || err == nil {
		return ""
	} else if _, err := scenes.OpenBuiltin(args[0]); err == nil {
		return ""
	}
	return meant
}

// isSlip reports whether two words differ by at most one letter, or a swap of two.
func isSlip(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && b == a[1:]+a[:1]
}

// usageError adds where to find help to a mistake on the command line.
func usageError(err error, parser *kong.Kong, args []string) error {
	if parsing := (*kong.ParseError)(nil); !errors.As(err, &parsing) {
		return err
	} else if errors.As(err, new(*fs.PathError)) { // while printing the help
		return unwritten(err)
	}
	help := "carom --help"
	for _, command := range parser.Model.Children {
		if len(args) > 0 && args[0] == command.Name {
			help = "carom " + command.Name + " --help"
		}
	}
	message := strings.Replace(err.Error(), `expected "<scene>"`, "a scene is needed: a file, or the name of a built-in one", 1)
	if strings.HasPrefix(message, "unexpected argument") {
		message += "; if it is part of a name or a value with spaces, put that in quotes"
	}
	return badInput("%v\nsee %q", message, help)
}

// release is set by the linker for a release: -ldflags "-X main.release=1.0.0".
var release string

func version() string {
	built := "(unknown version)"
	if info, ok := debug.ReadBuildInfo(); ok {
		built = cmp.Or(info.Main.Version, built)
	}
	return cmp.Or(release, built)
}
