//go:build !nopanels && !(linux && arm64)

package panels

import (
	"os"
	"strings"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/carom-sim/carom/render"
)

// fontPoints is the size of ordinary text.
const fontPoints = 15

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
	for _, path := range render.SystemFonts() {
		if file, err := os.Open(path); err == nil { // ImGui aborts on a file that it cannot open
			file.Close()
			atlas.AddFontFromFileTTFV(path, fontPoints, config, nil)
		}
	}
	return font
}
