package main

import (
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/term"
)

const (
	progressDelay    = 300 * time.Millisecond // a quick job shows no bar
	progressInterval = 100 * time.Millisecond
	progressWidth    = 24
)

// progress is a bar on standard error, drawn only if that is a terminal.
type progress struct {
	label       string
	start, next time.Time
	visible     bool
	drawn       int // the length of the line that is on the screen
}

func newProgress(label string) *progress {
	now := time.Now()
	return &progress{label: label, start: now, next: now.Add(progressDelay), visible: term.IsTerminal(int(os.Stderr.Fd()))}
}

// update is cheap enough to call on every step.
func (p *progress) update(fraction float64) {
	if !p.visible || time.Now().Before(p.next) {
		return
	}
	p.next = time.Now().Add(progressInterval)
	line := progressLine(p.label, fraction, time.Since(p.start))
	fmt.Fprintf(os.Stderr, "\r%-*s", p.drawn, line)
	p.drawn = len([]rune(line))
}

func progressLine(label string, fraction float64, elapsed time.Duration) string {
	if !(fraction > 0) {
		fraction = 0
	}
	fraction = min(fraction, 1)
	filled := int(fraction * progressWidth)
	line := fmt.Sprintf("%s %s%s %3.0f%%", label, strings.Repeat("█", filled), strings.Repeat("░", progressWidth-filled), 100*fraction)
	if left := elapsed.Seconds() * (1 - fraction) / fraction; left < 1e9 {
		line += fmt.Sprintf("  %v left", time.Duration(left+0.5)*time.Second)
	}
	return line
}

// done takes the bar off the screen.
func (p *progress) done() {
	if p.drawn > 0 {
		fmt.Fprintf(os.Stderr, "\r%*s\r", p.drawn, "")
		p.drawn = 0
	}
}
