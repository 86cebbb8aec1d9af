package sandbox

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
)

// maxWrittenOut is the largest fill that is offered to be written out body by body.
const maxWrittenOut = 100

// changeSelection makes an undoable change to the selection. If the document describes that only
// as one of many, it first asks whether to write them out.
func (s *Sandbox) changeSelection(change func(*Entry) error) {
	s.catchUp()
	e := s.Selected()
	if e == nil {
		return
	}
	text, writeOut := s.writingOut(e)
	if writeOut == nil {
		s.undoable(func() error { return change(e) })
		return
	}
	s.askToWriteOut(text, writeOut, func() { s.changeSelection(change) })
}

// askToExpand reports whether a path is to an item of a list that has a for, in which the file
// and the scene number items differently. If so it offers to write the list out, and then to retry.
func (s *Sandbox) askToExpand(path string, retry func()) bool {
	list, rest, _ := strings.Cut(path, "[")
	if rest == "" || rest == "]" {
		return false
	}
	expanded, err := s.document.Expand(list)
	if err != nil || bytes.Equal(expanded.Bytes(), s.document.Bytes()) {
		return false
	}
	s.askToWriteOut(fmt.Sprintf("The scene makes its %s with a “for”. To change one alone, the list must be written out in full.", list),
		func() error { return s.load(expanded) }, retry)
	return true
}

func (s *Sandbox) askToWriteOut(question string, writeOut func() error, retry func()) {
	s.ask(question, Choice{"Write them out", func() {
		s.BeginGroup()
		defer s.EndGroup()
		if s.undoable(func() error { return s.keepingSelection(writeOut) }) {
			retry()
		}
	}}, Choice{Label: "Cancel"})
}

// writingOut returns how to give e an item of its own in the document, or nil if there is no need.
func (s *Sandbox) writingOut(e *Entry) (question string, writeOut func() error) {
	switch {
	case !s.AtStart():
	case e.Origin.Repeated && e.Origin.List == e.List:
		question = fmt.Sprintf("%s is one of several that a “for” in the scene makes. To change it alone, the list of %s must be written out in full.", e.Name, e.List)
		return question, func() error {
			d, err := s.document.Expand(e.List)
			if err != nil {
				return err
			}
			return s.load(d)
		}
	case e.Origin.List == fills && !e.Origin.Repeated:
		if members := s.members(e.Origin); len(members) <= maxWrittenOut {
			question = fmt.Sprintf("%s is one of %d bodies that a fill places. To change it alone, they must be written out one by one.", e.Name, len(members))
			return question, func() error { return s.writeOutFill(e.Origin, members) }
		}
	}
	return "", nil
}

func (s *Sandbox) members(fill scenes.Origin) (members []rigid.BodyID) {
	for body := range s.World().Bodies() {
		if scenes.TagOf(body.Tag).Origin == fill {
			members = append(members, body.ID)
		}
	}
	return members
}

func (s *Sandbox) writeOutFill(fill scenes.Origin, members []rigid.BodyID) error {
	edits := []Edit{{Path: fill.Path()}}
	for _, id := range members {
		body, err := scenes.CaptureBody(s.World(), id)
		if err != nil {
			return err
		}
		edits = append(edits, Edit{bodies + "[]", body})
	}
	return s.rewrite(s.document, "", edits...)
}

// renamed returns the edits that keep the rest of the scene true when a body gets another name. An
// empty name means that the body goes, and with it whatever needs it.
func (s *Sandbox) renamed(old, name string) []Edit {
	var edits []Edit
	refer := func(path, key string) {
		edit := Edit{path + key, name}
		if name == "" {
			edit = Edit{Path: path}
		}
		if !slices.Contains(edits, edit) {
			edits = append(edits, edit)
		}
	}
	for e := range Entries(s.World()) {
		if e.Origin.List == springs || e.Origin.List == links {
			if ends := s.endsOf(e.Origin); ends.A == old {
				refer(e.Origin.Path(), ".a")
			} else if ends.B == old {
				refer(e.Origin.Path(), ".b")
			}
		}
	}
	if s.scene.Camera.Follow == old {
		refer("camera.follow", "")
	}
	for i, plot := range s.scene.Display.Plots {
		if plot.Body == old {
			refer(fmt.Sprintf("display.plots[%d]", i), ".body")
		}
	}
	slices.Reverse(edits) // so that no removal shifts an item that is still to go
	return append(edits, renamedTrails(s.scene.Display.Trails, old, name)...)
}

func (s *Sandbox) endsOf(origin scenes.Origin) scenes.Ends {
	if origin.List == springs {
		return s.scene.Springs[origin.Index].Ends
	}
	return s.scene.Links[origin.Index].Ends
}

func renamedTrails(trails *scenes.Trails, old, name string) []Edit {
	if trails == nil || !slices.Contains(trails.Bodies, old) {
		return nil
	}
	changed := *trails
	changed.Bodies = slices.DeleteFunc(slices.Clone(trails.Bodies), func(body string) bool { return body == old })
	if name != "" {
		changed.Bodies = append(changed.Bodies, name)
	}
	if len(changed.Bodies) == 0 {
		return []Edit{{Path: "display.trails"}}
	}
	return []Edit{{"display.trails", changed}}
}
