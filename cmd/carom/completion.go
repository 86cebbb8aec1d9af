package main

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/carom-sim/carom/scenes"
)

type completionCmd struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

// Run makes the script from the parser's own model, so that it cannot fall behind the flags.
func (c *completionCmd) Run(ctx *kong.Context) error {
	return printResult(func(out *bufio.Writer) {
		switch c.Shell {
		case "fish":
			writeFish(out, ctx.Model.Node)
		case "zsh":
			fmt.Fprintln(out, "(( $+functions[compdef] )) || { autoload -U compinit && compinit }\nautoload -U bashcompinit && bashcompinit")
			fallthrough
		default:
			writeBash(out, ctx.Model.Node)
		}
	})
}

// arguments returns the words, other than files, that can follow a command.
func arguments(command *kong.Node) (words []string) {
	for _, child := range command.Children {
		if !child.Hidden {
			words = append(words, child.Name)
		}
	}
	if len(command.Positional) > 0 && command.Positional[0].Enum != "" {
		return command.Positional[0].EnumSlice()
	}
	if len(command.Positional)+len(command.Children) > 0 {
		for _, scene := range scenes.Builtins() {
			words = append(words, scene.Name)
		}
	}
	return words
}

// flagsOf includes, for the program itself, the flags of its default command.
func flagsOf(command *kong.Node) []*kong.Flag {
	flags := command.Flags
	if command.DefaultCmd != nil {
		flags = slices.Concat(flags, command.DefaultCmd.Flags)
	}
	return slices.DeleteFunc(slices.Clone(flags), func(f *kong.Flag) bool { return f.Hidden || f.Name == "help" })
}

func writeBash(out io.Writer, root *kong.Node) {
	fmt.Fprintln(out, "_carom() {\n  local word=${COMP_WORDS[COMP_CWORD]} command= flags valued words")
	fmt.Fprintln(out, "  ((COMP_CWORD > 1)) && command=${COMP_WORDS[1]}\n  case $command in")
	for _, command := range append(slices.Clone(root.Children), root) {
		pattern, flags, valued := command.Name, []string{"--help"}, []string{}
		if command == root {
			pattern = "*"
		}
		for _, flag := range flagsOf(command) {
			if flags = append(flags, "--"+flag.Name); !flag.IsBool() {
				valued = append(valued, "--"+flag.Name)
			}
			if flag.Short != 0 && !flag.IsBool() {
				valued = append(valued, "-"+string(flag.Short))
			}
		}
		fmt.Fprintf(out, "    %s) flags='%s' valued=' %s ' words='%s' ;;\n", pattern,
			strings.Join(flags, " "), strings.Join(valued, " "), strings.Join(arguments(command), " "))
	}
	io.WriteString(out, `  esac
  # With no reply, the shell completes a file name.
  COMPREPLY=()
  if [[ $valued == *" ${COMP_WORDS[COMP_CWORD-1]} "* ]]; then
    return
  elif [[ $word == -* ]]; then
    COMPREPLY=($(compgen -W "$flags" -- "$word"))
  else
    local file
    COMPREPLY=($(compgen -W "$words" -- "$word"))
    ((${#COMPREPLY[@]})) && while IFS= read -r file; do
      case $file in *.yaml | *.yml | *.json) COMPREPLY+=("$file") ;; esac
    done < <(compgen -f -- "$word")
  fi
  return 0
}
complete -o default -F _carom carom
`)
}

func writeFish(out io.Writer, root *kong.Node) {
	quote := func(s string) string { return "'" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(s) + "'" }
	for _, command := range append(slices.Clone(root.Children), root) {
		when := "__fish_seen_subcommand_from " + command.Name
		if command == root {
			when = "__fish_use_subcommand"
		}
		if words := arguments(command); len(words) > 0 {
			fmt.Fprintf(out, "complete -c carom -n %s -a %s\n", quote(when), quote(strings.Join(words, " ")))
		}
		for _, flag := range flagsOf(command) {
			needsValue := ""
			if !flag.IsBool() {
				needsValue = " -r"
			}
			fmt.Fprintf(out, "complete -c carom -n %s -l %s%s -d %s\n", quote(when), flag.Name, needsValue, quote(flag.Help))
		}
	}
}
