package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/carom-sim/carom/cmd/internal/safefile"
)

// echoTime is how long after a signal another counts as the same one. Wrappers such as timeout
// send theirs twice: to the program, and to its group.
const echoTime = 500 * time.Millisecond

// untilInterrupted returns a context that Ctrl+C cancels, so that a command can finish its files.
// A second Ctrl+C ends the program at once.
func untilInterrupted() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // a closed terminal, unless under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		<-signals
		cancel()
		awaitAnother(signals, echoTime)
		safefile.Abandon()
		fmt.Fprintln(os.Stderr, "carom: interrupted again, so unfinished files are dropped")
		os.Exit(exitInterrupted)
	}()
	return ctx
}

// awaitAnother returns at the first signal that comes after a quiet time, or when there are no more.
func awaitAnother(signals <-chan os.Signal, quiet time.Duration) {
	start := time.Now()
	for range signals {
		if time.Since(start) >= quiet {
			return
		}
	}
}
