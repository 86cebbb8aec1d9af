// Generate writes one of the AVX2 kernels as Go assembly:
//
//	generate KERNEL FILE
//
// A kernel does the operations of its plain Go twin in the same order, and fuses none, so that both
// round alike. Each assumes the layout of the structs that it reads; the twins' tests guard that.
package main

import (
	"fmt"
	"log"
	"os"
	"regexp"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
)

var kernels = map[string]func(emitter){"collect": collect, "sieve": sieve, "sweep": sweep, "levers": levers, "pins": pins, "pull": pull}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 || kernels[os.Args[1]] == nil {
		log.Fatal("usage: generate collect|sieve|sweep|levers|pins|pull FILE")
	}
	text, err := assemble(kernels[os.Args[1]])
	if err == nil {
		err = os.WriteFile(os.Args[2], text, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func assemble(kernel func(emitter)) ([]byte, error) {
	context := build.NewContext()
	kernel(emitter{context})
	file, err := context.Result()
	if err == nil {
		err = pass.Compile.Execute(file)
	}
	if err != nil {
		return nil, err
	}
	text, err := printer.NewGoAsm(printer.Config{Name: "rigid/internal/wide/generate"}).Print(file)
	if register := beyondAVX2.Find(text); register != nil {
		return nil, fmt.Errorf("the kernel keeps too many values at once: it was given %s", register)
	}
	return text, err
}

// beyondAVX2 matches the registers that only AVX-512 has. avo hands them out when it runs short.
var beyondAVX2 = regexp.MustCompile(`\b[XY](1[6-9]|[23][0-9])\b`)
