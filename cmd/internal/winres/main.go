// Winres writes the resources of carom.exe into a folder, for windres to compile from carom.rc: its
// icon, its manifest and its version. "make dist GOOS=windows" runs it.
//
//	winres FOLDER VERSION
package main

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"fmt"
	"image/png"
	"log"
	"os"
	"path/filepath"

	"github.com/carom-sim/carom/cmd/internal/icon"
)

//go:embed carom.manifest
var manifest []byte

// script takes the version. 24 is the type of a manifest, and 0x409 with 1200 is English in UTF-16.
const script = `1 ICON "carom.ico"
1 24 "carom.manifest"
1 VERSIONINFO FILEOS 4 FILETYPE 1 {
	BLOCK "StringFileInfo" {
		BLOCK "040904b0" {
			VALUE "FileDescription", "carom"
			VALUE "ProductName", "carom"
			VALUE "OriginalFilename", "carom.exe"
			VALUE "ProductVersion", %q
		}
	}
	BLOCK "VarFileInfo" { VALUE "Translation", 0x409, 1200 }
}
`

// iconSizes are those that Explorer asks for, at the usual scales of a screen.
var iconSizes = []int{16, 20, 24, 32, 40, 48, 64, 256}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: winres FOLDER VERSION")
	}
	for name, data := range map[string][]byte{"carom.ico": ico(), "carom.manifest": manifest, "carom.rc": fmt.Appendf(nil, script, os.Args[2])} {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), data, 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

// icoEntry says where one picture is. A side of 256 is written as 0.
type icoEntry struct {
	Width, Height, _, _ uint8
	Planes, Depth       uint16
	Length, Offset      uint32
}

// ico returns an icon file: a header, an entry for each picture, and the pictures as PNG.
func ico() []byte {
	var index, pictures bytes.Buffer // which never fail
	binary.Write(&index, binary.LittleEndian, []uint16{0, 1, uint16(len(iconSizes))})
	first := index.Len() + len(iconSizes)*binary.Size(icoEntry{})
	for _, size := range iconSizes {
		start := pictures.Len()
		png.Encode(&pictures, icon.Draw(size))
		binary.Write(&index, binary.LittleEndian, icoEntry{
			Width: uint8(size), Height: uint8(size), Planes: 1, Depth: 32, Length: uint32(pictures.Len() - start), Offset: uint32(first + start),
		})
	}
	return append(index.Bytes(), pictures.Bytes()...)
}
