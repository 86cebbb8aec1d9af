package sandbox

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/carom-sim/carom/cmd/internal/safefile"
	"github.com/carom-sim/carom/cmd/internal/sandbox/desk"
	"github.com/carom-sim/carom/cmd/internal/sandbox/timeline"
	"github.com/carom-sim/carom/scenes"
)

// emptyScene is where building by hand starts: a floor, and a view of about three metres of it.
const emptyScene = `version: 1
obstacles:
  - {name: floor, shape: plane}
camera: {position: [0, 1.5, 3.6], target: [0, 0.35, 0]}
display: {scale: true}
`

var sceneExtensions = []string{".yaml", ".yml", ".json"}

// fileState ties the document to what is on disk.
type fileState struct {
	name      string // of a scene with no file
	savedText []byte // the document as last opened or saved
	diskText  []byte // the file's bytes then, which differ if it was not UTF-8
	unsaved   bool
	problem   error // why the file, as it is now, cannot be shown
	watcher   *desk.Watcher
	drafted   *scenes.Document
	// settled is the last thing built in the run that the user has saved in a moment.
	settled *timeline.Action
}

// Path returns the scene's file, or "" if it has none.
func (s *Sandbox) Path() string { return s.document.Path() }

// Name returns the scene's file, or the name of a scene that has none.
func (s *Sandbox) Name() string { return cmp.Or(s.Path(), s.file.name, "untitled") }

// Title returns the scene's title, or else a short name.
func (s *Sandbox) Title() string { return cmp.Or(s.scene.Title, filepath.Base(s.Name())) }

// Unsaved reports whether the scene has edits that its file lacks.
func (s *Sandbox) Unsaved() bool { return s.file.unsaved }

// FileProblem returns the mistakes in the scene's file, while an earlier version is shown instead.
func (s *Sandbox) FileProblem() error { return s.file.problem }

// open puts another scene in the sandbox. If it has mistakes nothing changes.
func (s *Sandbox) open(document *scenes.Document, overrides []string) error {
	instance, err := build(document, overrides)
	if err != nil {
		return err
	}
	s.Cancel()
	s.config.Overrides, s.selection, s.alsoSelected, s.history, s.speed = overrides, Selection{}, nil, undoHistory{}, 1
	s.view, s.file.name = view{display: instance.Scene.Display, plotsInPicture: len(instance.Scene.Display.Plots) > 0}, ""
	if s.display.Student {
		s.tool = HandTool
	}
	if document.Path() == "" && !bytes.Equal(document.Bytes(), []byte(emptyScene)) {
		s.file.name = document.Name()
	}
	s.start(document, instance)
	s.inStepWithDisk()
	s.counts.Opened++
	return nil
}

// inStepWithDisk notes that the document has just been read from its file, or written to it.
func (s *Sandbox) inStepWithDisk() {
	f := &s.file
	f.savedText, f.diskText, f.unsaved, f.problem = s.document.Bytes(), nil, false, nil
	s.keepDraft()
	f.watcher.Close()
	f.watcher = nil
	if s.Path() == "" {
		return
	}
	f.diskText, _ = os.ReadFile(s.Path()) // if it has gone, a save has nothing to overwrite
	s.config.Desk.AddRecent(s.Path())
	f.watcher = desk.Watch(append(s.scene.Files(), s.Path()), s.config.Wake)
}

// Open opens a file or a built-in scene, once any unsaved edits are settled, and then calls opened.
func (s *Sandbox) Open(name string, opened func()) {
	s.Leave(func() {
		document, err := scenes.Open(name)
		if !s.Fail(err) && !s.Fail(s.open(document, nil)) && opened != nil {
			opened()
		}
	})
}

// OpenEmpty starts a scene with nothing but a floor.
func (s *Sandbox) OpenEmpty() {
	s.Leave(func() {
		if document, err := scenes.NewDocument("", []byte(emptyScene)); !s.Fail(err) {
			s.Fail(s.open(document, nil))
		}
	})
}

// AskToOpen asks which file to open.
func (s *Sandbox) AskToOpen() {
	s.RequestPath(PathRequest{
		Title: "Open a scene", Suggestion: s.NewPath("", ".yaml"), Extensions: sceneExtensions,
		Done: func(path string) { s.Open(path, nil) },
	})
}

// Leave calls then, once the user has saved or dropped any unsaved edits. With no way to ask, they
// are left in a draft.
func (s *Sandbox) Leave(then func()) {
	if built := s.lastBuilt(); built != nil && built != s.file.settled && s.config.CanAsk {
		s.ask("What you added during the run is not part of the scene. Save it as a new one?",
			Choice{"Save this moment…", func() {
				s.Seek(max(s.Time(), built.Time))
				s.Settle()
				s.saveMoment(func() { s.Leave(then) })
			}},
			Choice{"Don't save", func() { s.leaveScene(then) }},
			Choice{Label: "Cancel"})
		return
	}
	s.leaveScene(then)
}

// lastBuilt returns the last action that added something to the run, or nil.
func (s *Sandbox) lastBuilt() *timeline.Action {
	for _, action := range slices.Backward(s.runner.Log()) {
		if note, _ := action.Note.(runNote); note.builds {
			return action
		}
	}
	return nil
}

func (s *Sandbox) leaveScene(then func()) {
	if s.Unsaved() && s.config.CanAsk {
		s.ask(fmt.Sprintf("Save your changes to %s?", s.Title()),
			Choice{"Save", func() { s.save(then) }},
			Choice{"Don't save", func() { s.dropDraft(); then() }},
			Choice{Label: "Cancel"})
		return
	}
	s.Abandon()
	then()
}

// Save writes the scene to its file, or asks for one.
func (s *Sandbox) Save() { s.save(func() {}) }

// SaveAs asks for a file, and makes that the scene's.
func (s *Sandbox) SaveAs() { s.saveAs(func() {}) }

func (s *Sandbox) save(then func()) {
	if s.Path() == "" {
		s.saveAs(then)
		return
	}
	if now, err := os.ReadFile(s.Path()); err != nil || bytes.Equal(now, s.file.diskText) {
		s.write(s.document, then)
		return
	}
	s.ask(filepath.Base(s.Path())+" has been changed by another program. Replace it with the scene shown here?",
		Choice{"Replace", func() { s.write(s.document, then) }},
		Choice{"Save as…", func() { s.saveAs(then) }},
		Choice{Label: "Cancel"})
}

func (s *Sandbox) saveAs(then func()) {
	s.RequestPath(PathRequest{
		Title: "Save the scene", Suggestion: s.NewPath("", ".yaml"), Extensions: sceneExtensions, Writing: true,
		Done: func(path string) {
			if moved, err := s.document.MoveTo(path); !s.Fail(err) {
				s.write(moved, then)
			}
		},
	})
}

func (s *Sandbox) write(document *scenes.Document, then func()) {
	document, ofView := s.withView(document)
	scene, err := document.Scene(s.config.Overrides...)
	if s.Fail(err) || s.Fail(safefile.WriteBytes(document.Path(), document.Bytes())) {
		return
	}
	s.adopt(document, scene)
	s.inStepWithDisk()
	if len(s.runner.Log()) > 0 {
		s.Tell("Saved " + s.Path() + " as it starts. “Save this moment” keeps what you did during the run." + ofView)
	} else {
		s.Tell("Saved " + s.Path() + "." + ofView)
	}
	then()
}

// SaveMoment asks for a file, and writes the world as it is shown as a new scene.
func (s *Sandbox) SaveMoment() { s.saveMoment(func() {}) }

func (s *Sandbox) saveMoment(then func()) {
	s.Pause()
	built := s.lastBuilt()
	if built != nil && built.Time > s.Time() {
		built = nil
	}
	instance := scenes.Instance{Scene: s.Laws(), World: s.World()}
	instance.Scene.Display = s.display
	moment, err := instance.Capture(s.World())
	if s.Fail(err) {
		return
	}
	s.RequestPath(PathRequest{
		Title: "Save this moment", Suggestion: s.NewPath("-moment", ".yaml"), Extensions: sceneExtensions[:2], Writing: true,
		Done: func(path string) {
			write := func(w io.Writer) error { return moment.Write(w, filepath.Dir(path)) }
			if !s.Fail(s.Protect(path)) && !s.Fail(safefile.Write(path, write)) {
				s.config.Desk.AddRecent(path)
				s.Tell("Saved " + path)
				s.file.settled = built
				then()
			}
		},
	})
}

// Protect returns an error if an output at path would overwrite the scene, or a file that it reads.
func (s *Sandbox) Protect(path string) error {
	if slices.ContainsFunc(append(s.scene.Files(), s.Path()), func(own string) bool { return safefile.Same(own, path) }) {
		return fmt.Errorf("%s belongs to the open scene: choose another name", path)
	}
	return nil
}

// fileChanged shows the scene as it is on disk now, unless that would drop the user's edits.
func (s *Sandbox) fileChanged() {
	now, err := os.ReadFile(s.Path())
	switch {
	case err != nil:
		s.file.problem = err
	case bytes.Equal(now, s.file.diskText) && len(s.scene.Files()) == 0:
		s.file.problem = nil
	case bytes.Equal(now, s.file.diskText):
		s.file.problem = s.rebuild(s.document) // a mesh or a data file has changed
	case s.Unsaved():
		s.ask(filepath.Base(s.Path())+" has changed on disk, and you have unsaved edits here.",
			Choice{"Load the file", s.reload}, Choice{Label: "Keep my edits"})
	default:
		s.reload()
	}
	s.counts.Picture++
}

func (s *Sandbox) reload() {
	before := s.snapshot()
	document, err := scenes.Open(s.Path())
	if err == nil {
		err = s.rebuild(document)
	}
	s.file.problem = err
	if err == nil {
		s.inStepWithDisk()
		s.remember(before)
	}
}

// rebuild starts again from a document, and keeps the selection, the display and playing.
func (s *Sandbox) rebuild(document *scenes.Document) error {
	s.Cancel()
	playing := s.playing
	if err := s.keepingSelection(func() error { return s.load(document) }); err != nil {
		return err
	}
	if playing {
		s.Play()
	}
	return nil
}

// SameKeys reports whether two structs of the format are alike, wherever in a file each stands.
func SameKeys(a, b any) bool { return reflect.DeepEqual(scenes.Fields(a), scenes.Fields(b)) }
