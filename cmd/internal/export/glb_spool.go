package export

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/carom-sim/carom/cmd/internal/safefile"
)

const (
	spoolMemory = 32 << 20       // bytes of keys held before they go to disk
	largestGLB  = math.MaxUint32 // the format's limit
)

var errTooLong = errors.New("a .glb file cannot be over 4 GB; give a longer --every or a shorter --duration")

// stream is a list of float32, of which the older part may be on disk.
type stream struct {
	count      int
	head, tail [4]float32 // the first and the last numbers added together
	chunks     []chunk
	recent     []byte
}

type chunk struct{ offset, length uint32 }

// spool keeps many streams that grow at once, in bounded memory.
type spool struct {
	dir          string
	file         *os.File
	waiting      []*stream
	held, onDisk int64
	err          error
}

func (s *spool) add(to *stream, numbers ...float32) {
	if len(to.recent) == 0 {
		s.waiting = append(s.waiting, to)
	}
	if copy(to.tail[:], numbers); to.count == 0 {
		to.head = to.tail
	}
	for _, x := range numbers {
		if math.IsInf(float64(x), 0) {
			s.err = errors.New("a position is too large for a .glb file; write CSV or XYZ")
		}
		to.recent = binary.LittleEndian.AppendUint32(to.recent, math.Float32bits(x))
	}
	to.count += len(numbers)
	if s.held += 4 * int64(len(numbers)); s.held > spoolMemory && s.err == nil {
		s.err = s.flush()
	}
}

func (s *spool) flush() (err error) {
	if s.onDisk+s.held > largestGLB {
		return errTooLong
	}
	if s.file == nil {
		if s.file, err = safefile.Temporary(s.dir, ".keys"); err != nil {
			return fmt.Errorf("cannot keep the keys of a .glb file: %w", err)
		}
		os.Remove(s.file.Name()) // where the system allows it, so that nothing is left if the run fails
	}
	out := bufio.NewWriterSize(s.file, 1<<20)
	for _, stream := range s.waiting {
		out.Write(stream.recent)
		stream.chunks = append(stream.chunks, chunk{uint32(s.onDisk), uint32(len(stream.recent))})
		s.onDisk, stream.recent = s.onDisk+int64(len(stream.recent)), nil
	}
	s.waiting, s.held = s.waiting[:0], 0
	if err := out.Flush(); err != nil {
		return fmt.Errorf("cannot keep the keys of a .glb file: %w", err)
	}
	return nil
}

func (s *spool) copy(out *bufio.Writer, from *stream) error {
	for _, c := range from.chunks {
		if _, err := out.ReadFrom(io.NewSectionReader(s.file, int64(c.offset), int64(c.length))); err != nil {
			return err
		}
	}
	_, err := out.Write(from.recent)
	return err
}

func (s *spool) close() {
	if s.file != nil {
		s.file.Close()
		os.Remove(s.file.Name())
	}
}
