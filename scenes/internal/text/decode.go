// Package text holds what every reader of users' files needs: encodings, places and suggestions.
package text

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Error is a mistake in a file. Line and Column count from 1, and are 0 if unknown.
type Error struct {
	Line, Column int
	Message      string
}

func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message) }

// Errorf returns an *Error about a whole line.
func Errorf(line int, format string, args ...any) error {
	return &Error{Line: line, Column: 1, Message: fmt.Sprintf(format, args...)}
}

// ErrBinary is returned for bytes that are text in no known encoding.
var ErrBinary = errors.New("this is not a text file")

// Decode returns data as UTF-8 with \n between lines, and whether it had \r\n. It takes UTF-8,
// UTF-16 and UTF-32, and reads anything else as Windows-1252.
func Decode(data []byte) (text string, crlf bool, err error) {
	if from := encodingOf(data); from != nil {
		data, err = from.NewDecoder().Bytes(data)
		if err != nil {
			return "", false, ErrBinary
		}
	}
	data = bytes.TrimLeft(data, "\uFEFF")
	data = bytes.TrimRight(data, "\x00\x1A") // padding, and the end-of-file mark of DOS
	if bytes.IndexByte(data, 0) >= 0 {
		return "", false, ErrBinary
	}
	text = string(data)
	if strings.Contains(text, "\r") {
		crlf = strings.Contains(text, "\r\n")
		text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
	}
	return text, crlf, nil
}

// encodingOf returns nil for UTF-8.
func encodingOf(data []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	// With no byte order mark, UTF-16 shows by the zero byte in each ASCII character.
	zeros := func(at int) bool { return len(data) >= 4 && data[at] == 0 && data[at+2] == 0 && data[1-at] != 0 }
	switch {
	case starts("\xFF\xFE\x00\x00"), starts("\x00\x00\xFE\xFF"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xFF\xFE"), zeros(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case starts("\xFE\xFF"), zeros(0):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case utf8.Valid(data):
		return nil
	case starts("\xEF\xBB\xBF"):
		return unicode.UTF8BOM
	}
	return charmap.Windows1252
}

// Position returns the line and the column, in characters, of a byte offset.
func Position(text string, offset int) (line, column int) {
	before := text[:min(offset, len(text))]
	return 1 + strings.Count(before, "\n"), 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
}

// Quote returns a user's text for a message: in quotes, short, and with control characters escaped.
func Quote(s string) string {
	const longest = 60
	if len(s) > longest {
		s = strings.ToValidUTF8(s[:longest], "") + "…"
	}
	return fmt.Sprintf("%q", s)
}
