//go:build !nopanels && !(linux && arm64)

package panels

import (
	"os"
	"strings"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"
)

// fontPoints is the size of ordinary text.
const fontPoints = 15

// systemFonts supply the symbols and scripts that the Go fonts lack, where they are installed.
var systemFonts = []string{
	"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
	"/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
	"/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
	`C:\Windows\Fonts\seguisym.ttf`,
	`C:\Windows\Fonts\msyh.ttc`,
}

// spelledOut keeps the formulas of lessons readable with the Go fonts alone.
var spelledOut = strings.NewReplacer("⌊", "floor(", "⌋", ")", "⅓", "(1/3)", "⅔", "(2/3)", "⅕", "(1/5)", "⅖", "(2/5)")

func (t *theme) loadFonts() {
	addFont(goregular.TTF)
	t.bold = addFont(gomedium.TTF)
}

func addFont(ttf []byte) *imgui.Font {
	atlas, config := imgui.CurrentIO().Fonts(), imgui.NewFontConfig()
	defer config.Destroy()
	config.SetFontDataOwnedByAtlas(false) // it is static data, which never moves
	font := atlas.AddFontFromMemoryTTFV(uintptr(unsafe.Pointer(&ttf[0])), int32(len(ttf)), fontPoints, config, nil)
	config.SetFontDataOwnedByAtlas(true)
	config.SetMergeMode(true)
	for _, path := range systemFonts {
		if file, err := os.Open(path); err == nil { // ImGui aborts on a file that it cannot open
			file.Close()
			atlas.AddFontFromFileTTFV(path, fontPoints, config, nil)
		}
	}
	return font
}
