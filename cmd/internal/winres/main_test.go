package main

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"image/png"
	"testing"
)

func TestEachEntryOfTheIconLeadsToItsPicture(t *testing.T) {
	file, entries := ico(), make([]icoEntry, len(iconSizes))
	if _, err := binary.Decode(file[6:], binary.LittleEndian, entries); err != nil {
		t.Fatal(err)
	}
	for i, size := range iconSizes {
		picture, err := png.Decode(bytes.NewReader(file[entries[i].Offset:][:entries[i].Length]))
		if err != nil {
			t.Fatal(err)
		}
		_, _, _, corner := picture.At(0, 0).RGBA()
		red, green, _, _ := picture.At(size*3/4, size/2).RGBA()
		if picture.Bounds().Dx() != size || entries[i].Width != uint8(size) || corner != 0 || red < 2*green {
			t.Errorf("at %d pixels it is %v, with alpha %d in its corner and %d of red to %d of green on the red ball", size, picture.Bounds(), corner, red, green)
		}
	}
}

// Windows will not start a program whose manifest it cannot read.
func TestTheManifestIsWellFormed(t *testing.T) {
	if err := xml.Unmarshal(manifest, new(struct{})); err != nil {
		t.Error(err)
	}
}
