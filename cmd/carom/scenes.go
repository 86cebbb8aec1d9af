package main

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"

	"github.com/carom-sim/carom/scenes"
)

type scenesCmd struct {
	Name string `arg:"" optional:"" help:"The built-in scene whose source to print."`
	JSON bool   `name:"json" help:"List them as JSON."`
}

func (c *scenesCmd) Run() error {
	if c.Name != "" {
		document, err := scenes.OpenBuiltin(c.Name)
		if err != nil {
			return err
		} else if c.JSON {
			return badInput("--json lists the scenes, and takes no name")
		}
		return printBytes(document.Bytes())
	}
	all := scenes.Builtins()
	if c.JSON {
		return printJSON(all)
	}
	width := len(slices.MaxFunc(all, func(a, b scenes.Builtin) int { return len(a.Name) - len(b.Name) }).Name)
	return printResult(func(out *bufio.Writer) {
		for i, scene := range all {
			if i == 0 || scene.Topic != all[i-1].Topic {
				fmt.Fprintln(out, cmp.Or(scene.Topic, "Other"))
			}
			fmt.Fprintf(out, "  %-*s  %s\n", width, scene.Name, scene.Title)
		}
		fmt.Fprintln(out, "\n\"carom NAME\" opens one, and \"carom scenes NAME\" prints its source.")
	})
}

type schemaCmd struct{}

func (schemaCmd) Run() error { return printBytes(scenes.Schema()) }
