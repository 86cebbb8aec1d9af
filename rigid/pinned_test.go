//go:build amd64 && !amd64.v3

// Other targets fuse multiplications with additions, and so have other bits.

package rigid

import (
	"crypto/sha256"
	"encoding/binary"
	cli "flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var renewPins = cli.Bool("renew", false, "rewrite the pinned hashes")

const pinsPath = "testdata/pinned.txt"

// hash digests every bit of the bodies' motion.
func (l lab) hash() string {
	digest := sha256.New()
	for b := range l.Bodies() {
		for _, value := range []any{b.Position, b.Orientation, b.Momentum, b.AngularMomentum} {
			l.must(binary.Write(digest, binary.LittleEndian, value))
		}
	}
	return fmt.Sprintf("%x", digest.Sum(nil)[:8])
}

// A change that only moves code, or speeds it up, leaves these hashes alone.
func TestTheStateHasItsPinnedHashes(t *testing.T) {
	var lines strings.Builder
	pin := func(name string, l lab, time float64) {
		l.run(time)
		fmt.Fprintf(&lines, "%s %s, %d impacts\n", l.hash(), name, l.Impacts())
	}
	pin("gas", gas(t, 6), 1)
	pin("pile that sleeps", heap(t, 4, 5, 1), 3)
	pin("pile in slabs", heap(t, 14, 6, 1), 0.6)
	for seed := range 6 {
		pin(fmt.Sprint("clutter ", seed), busy(t, seeded(seed)), 1)
	}
	if *renewPins {
		if err := os.WriteFile(pinsPath, []byte(lines.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if pinned, err := os.ReadFile(pinsPath); err != nil || string(pinned) != lines.String() {
		t.Errorf("the results changed (%v). If that is meant, run \"make pins\".\nwere:\n%s\nare:\n%s", err, pinned, &lines)
	}
}
