package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/carom-sim/carom/scenes"
)

// Numbers on the command line are read as in a scene file: 1/240, 10ms, 90km/h.
type (
	seconds      float64
	meters       float64
	speed        float64
	acceleration float64
)

func (x *seconds) UnmarshalText(text []byte) error      { return parseInto(x, text, "s") }
func (x *meters) UnmarshalText(text []byte) error       { return parseInto(x, text, "m") }
func (x *speed) UnmarshalText(text []byte) error        { return parseInto(x, text, "m/s") }
func (x *acceleration) UnmarshalText(text []byte) error { return parseInto(x, text, "m/s^2") }

func parseInto[T ~float64](x *T, text []byte, unit string) error {
	number, err := scenes.ParseNumber(string(text), unit)
	if *x = T(number); err == nil && number < 0 {
		return fmt.Errorf("must be at least 0, not %g", number)
	}
	return err
}

// ratio is a number with no unit, such as 30000/1001.
type ratio float64

func (x *ratio) UnmarshalText(text []byte) error { return parseInto(x, text, "") }

// pictureSize is a width and a height in pixels.
type pictureSize struct{ width, height int }

var namedSizes = map[string]pictureSize{
	"360p": {640, 360}, "480p": {854, 480}, "720p": {1280, 720}, "1080p": {1920, 1080},
	"1440p": {2560, 1440}, "2160p": {3840, 2160}, "4k": {3840, 2160}, "8k": {7680, 4320},
}

func (s *pictureSize) UnmarshalText(text []byte) error {
	typed := strings.NewReplacer("×", "x", " ", "").Replace(strings.ToLower(string(text)))
	if named, ok := namedSizes[typed]; ok {
		*s = named
		return nil
	}
	across, down, _ := strings.Cut(typed, "x")
	s.width, _ = strconv.Atoi(across) // 0 if it is no number, and huge if it is too long
	s.height, _ = strconv.Atoi(down)
	switch {
	case s.width < 1 || s.height < 1:
		return fmt.Errorf("%q is not a size; give a width and a height in pixels, such as 1280x720", text)
	case max(s.width, s.height) > longestSide || s.width*s.height > mostPixels:
		return fmt.Errorf("%s is too large; the limit is %d pixels a side, and as many in all as 8192x8192", text, longestSide)
	}
	return nil
}
