//go:build !nopanels && !(linux && arm64)

package panels

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/carom-sim/carom/cmd/internal/sandbox"
)

// browser is the file dialog.
type browser struct {
	request        *sandbox.PathRequest
	folder, name   string
	folders, files []string
	problem        error
}

// allDrives is the folder above C:\ and its like, on Windows.
const allDrives = ""

func (b *browser) enter(folder string) {
	b.folder, b.folders, b.files, b.problem = folder, nil, nil, nil
	if folder == allDrives {
		b.folders = drives()
		return
	}
	var entries []os.DirEntry
	entries, b.problem = os.ReadDir(folder)
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case strings.HasPrefix(name, "."):
		case entry.IsDir() || entry.Type() == os.ModeSymlink && isFolder(filepath.Join(folder, name)):
			b.folders = append(b.folders, name)
		case slices.Contains(b.request.Extensions, strings.ToLower(filepath.Ext(name))):
			b.files = append(b.files, name)
		}
	}
}

func (b *browser) goUp() {
	above := filepath.Dir(b.folder)
	if b.folder == allDrives || above == b.folder && len(drives()) > 0 {
		above = allDrives
	}
	b.enter(above)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// path returns the file that is named, which may be typed as a whole path or from ~.
func (b *browser) path() string {
	if rest, ok := strings.CutPrefix(b.name, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if filepath.IsAbs(b.name) {
		return b.name
	}
	if b.name == filepath.VolumeName(b.name) {
		return b.name + string(filepath.Separator)
	}
	return filepath.Join(b.folder, b.name)
}

func (p *panels) drawBrowser(request *sandbox.PathRequest) {
	b := &p.browser
	fresh := b.request != request
	if fresh {
		if *b = (browser{request: request}); request.Writing {
			b.name = filepath.Base(request.Suggestion)
		}
		b.enter(filepath.Dir(request.Suggestion))
	}
	p.title(request.Title)
	p.drawFolderBar()
	chosen := false
	imgui.Separator()
	scrolling("files", vec(0, -5.2*p.em), func() { chosen = p.drawFiles() })
	imgui.Separator()
	if imgui.SetNextItemWidth(-1); fresh {
		imgui.SetKeyboardFocusHere()
	}
	imgui.InputTextWithHint("##name", "File name", &b.name, imgui.InputTextFlagsAutoSelectAll, nil)
	p.gap(0.2)
	verb := map[bool]string{false: "Open", true: "Save"}[request.Writing]
	switch answer := p.drawAnswers(verb, "Cancel"); {
	case answer == 1:
		p.s.GivePath("")
	case answer != 0 && !chosen || b.name == "":
	case isFolder(b.path()):
		b.enter(b.path())
		b.name = ""
	case b.folder == allDrives && !filepath.IsAbs(b.path()):
		b.problem = errors.New("choose a drive first")
	default:
		p.s.GivePath(b.path())
	}
}

func (p *panels) drawFolderBar() {
	b := &p.browser
	home, err := os.UserHomeDir()
	places := []command{
		{button{icon: iconUp, tip: "The folder above"}, b.goUp},
		{button{label: "Home", off: err != nil}, func() { b.enter(home) }},
	}
	if len(drives()) > 0 {
		places = append(places, command{button{label: "Drives"}, func() { b.enter(allDrives) }})
	}
	p.drawCommands(places)
	at := vec(imgui.ItemRectMax().X+0.5*p.em, imgui.ItemRectMin().Y+1.05*p.em)
	room := imgui.CursorScreenPos().X + imgui.ContentRegionAvail().X - at.X
	textAt(at, shortened(b.folder, room), muted)
}

// drawFiles reports whether a file was double-clicked.
func (p *panels) drawFiles() (chosen bool) {
	b := &p.browser
	if b.problem != nil {
		paragraph(b.problem.Error(), danger)
	}
	for i, name := range b.folders {
		// The second click of a double click would go on into whatever is listed here next.
		if p.row(-1-i, iconFolder, name, "", false) && imgui.CurrentIO().MouseClickedLastCount()[0] < 2 {
			defer b.enter(filepath.Join(b.folder, name))
		}
	}
	for i, name := range b.files {
		if p.row(i, iconFile, name, "", name == b.name) {
			chosen = name == b.name && imgui.CurrentIO().MouseClickedLastCount()[0] == 2
			b.name = name
		}
	}
	return chosen
}
