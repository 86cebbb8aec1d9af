package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
)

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

func printJSON(result any) error {
	data, err := json.MarshalIndent(result, "", "  ")
	if err != nil {
		return err
	}
	return printBytes(append(data, '\n'))
}

func printBytes(data []byte) error {
	return printResult(func(out *bufio.Writer) { out.Write(data) })
}
