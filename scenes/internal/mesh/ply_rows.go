package mesh

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/text"
)

// plyRows gives the numbers of a PLY file's tables, row by row.
type plyRows interface {
	// start begins a row, and finish ends it.
	start() error
	number(scalar) (float64, error)
	skip(kind scalar, count int) error
	finish() error
	// atEnd reports whether there is no row left.
	atEnd() bool
	// place says where an error is: in a row, counted from 0, of an element.
	place(err error, e *plyElement, row int) error
}

var errRanOut = errors.New("the file is truncated")

// rowReader splits text into lines of words, and passes over empty ones.
type rowReader struct {
	rest  string
	line  int
	words []string
}

func (r *rowReader) next() bool {
	for r.words = r.words[:0]; len(r.words) == 0 && r.rest != ""; r.line++ {
		var line string
		line, r.rest, _ = strings.Cut(r.rest, "\n")
		r.words = appendWords(r.words, line)
	}
	return len(r.words) > 0
}

// textRows holds each row to its line, so that a missing number cannot shift all those after it.
type textRows struct {
	rowReader
	taken int // of the words
}

func (r *textRows) start() error {
	r.taken = 0
	if !r.next() {
		return errRanOut
	}
	return nil
}

func (r *textRows) skip(_ scalar, count int) error {
	if count > len(r.words)-r.taken {
		return fmt.Errorf("%d numbers are too few; is the file truncated, or a count in its header wrong?", len(r.words))
	}
	r.taken += count
	return nil
}

func (r *textRows) number(kind scalar) (float64, error) {
	if err := r.skip(kind, 1); err != nil {
		return 0, err
	}
	return readNumber(r.words[r.taken-1])
}

func (r *textRows) finish() error {
	if r.taken < len(r.words) {
		return fmt.Errorf("there are %d numbers where the header calls for %d", len(r.words), r.taken)
	}
	return nil
}

func (r *textRows) atEnd() bool { return !r.next() }

func (r *textRows) place(err error, e *plyElement, row int) error {
	return text.Errorf(r.line, "%s %d of %d: %v", e.name, row+1, e.count, err)
}

type binaryRows struct {
	rest  []byte
	order binary.ByteOrder
}

func (*binaryRows) start() error  { return nil }
func (*binaryRows) finish() error { return nil }

func (r *binaryRows) skip(kind scalar, count int) error {
	if count > len(r.rest)/kind.size {
		return errRanOut
	}
	r.rest = r.rest[count*kind.size:]
	return nil
}

func (r *binaryRows) number(kind scalar) (float64, error) {
	data := r.rest
	if err := r.skip(kind, 1); err != nil {
		return 0, err
	}
	return kind.read(data, r.order), nil
}

// atEnd allows the padding, or the last line break, that some programs write.
func (r *binaryRows) atEnd() bool { return len(bytes.Trim(r.rest, "\x00\r\n ")) == 0 }

func (*binaryRows) place(err error, e *plyElement, row int) error {
	return fmt.Errorf("%s %d of %d: %w", e.name, row+1, e.count, err)
}
