package canvas

import (
	"os"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
)

// SystemFonts supply the symbols and scripts that the Go fonts lack, where they are installed.
var SystemFonts = []string{
	"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
	"/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
	"/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
	`C:\Windows\Fonts\seguisym.ttf`,
	`C:\Windows\Fonts\msyh.ttc`,
}

var ownTypeface = sync.OnceValue(func() *opentype.Font {
	parsed, _ := opentype.Parse(gomedium.TTF) // built in, and known to be sound
	return parsed
})

// systemTypefaces are large, so they are read only once some letter needs them.
var systemTypefaces = sync.OnceValue(func() []*opentype.Font { return readTypefaces(SystemFonts) })

// readTypefaces returns the first typeface of each file, leaving out those that cannot be read.
func readTypefaces(paths []string) (typefaces []*opentype.Font) {
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			continue
		}
		collection, err := opentype.ParseCollection(data)
		if err != nil {
			continue
		}
		if typeface, err := collection.Font(0); err == nil {
			typefaces = append(typefaces, typeface)
		}
	}
	return typefaces
}

// typefaceFor returns the first typeface that has a letter, or else our own, which draws a box.
func typefaceFor(char rune, spares func() []*opentype.Font) *opentype.Font {
	has := func(typeface *opentype.Font) bool {
		index, _ := typeface.GlyphIndex(nil, char)
		return index != 0
	}
	if has(ownTypeface()) {
		return ownTypeface()
	}
	for _, spare := range spares() {
		if has(spare) {
			return spare
		}
	}
	return ownTypeface()
}

func newFace(typeface *opentype.Font, size int) font.Face {
	face, _ := opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(size), DPI: 72}) // never fails
	return face
}
