package sandbox

import (
	"fmt"
	"slices"

	"github.com/carom-sim/carom/scenes"
)

// renamed returns the edits that keep the rest of the scene true when an object gets another name.
// An empty name means that the object goes, and with it whatever needs it.
func (s *Sandbox) renamed(e *Entry, name string) (edits []Edit) {
	refer := func(path, key string, value any) {
		if name == "" {
			edits = append(edits, Edit{Path: path})
		} else {
			edits = append(edits, Edit{path + key, value})
		}
	}
	var pulling []string // the springs and links whose tension can no longer be plotted by its name
	if !e.Movable() {
		pulling = append(pulling, e.Name)
	}
	for _, tie := range s.tiesOf(e) {
		if tie.Ends.A == e.Object {
			refer(tie.Origin.Path(), ".a", name)
		} else {
			refer(tie.Origin.Path(), ".b", name)
		}
		if name == "" {
			pulling = append(pulling, tie.Name)
		}
	}
	display := s.scene.Display
	for i, plot := range display.Plots {
		if tension := plot.Quantity == "tension"; tension && slices.Contains(pulling, plot.Body) || !tension && e.List == bodies && plot.Body == e.Name {
			refer(fmt.Sprintf("display.plots[%d]", i), "", scenes.Plot{Quantity: plot.Quantity, Body: name})
		}
	}
	slices.Reverse(edits) // so that no removal shifts an item that is still to go
	if e.List != bodies {
		return edits
	}
	if s.scene.Camera.Follow == e.Name {
		refer("camera.follow", "", name)
	}
	return append(edits, renamedInDisplay(display, e.Name, name)...)
}

// tiesOf returns the springs and links of the document that have e at an end.
func (s *Sandbox) tiesOf(e *Entry) (ties []Entry) {
	for tie := range Entries(s.World()) {
		if tie.Origin.List == tie.List && (tie.Ends.A == e.Object || tie.Ends.B == e.Object) {
			ties = append(ties, tie)
		}
	}
	return ties
}

// renamedInDisplay is like renamed, for the lists of bodies that get trails, arrows and labels.
func renamedInDisplay(d scenes.Display, old, name string) (edits []Edit) {
	replaced := func(names []string) []string {
		names = slices.DeleteFunc(slices.Clone(names), func(other string) bool { return other == old })
		if name == "" {
			return names
		}
		return append(names, name)
	}
	if slices.Contains(d.Bodies, old) {
		edits = append(edits, Edit{"display.bodies", replaced(d.Bodies)})
	}
	if d.Trails == nil || !slices.Contains(d.Trails.Bodies, old) {
		return edits
	}
	trails := *d.Trails
	trails.Bodies = replaced(trails.Bodies)
	if len(trails.Bodies) == 0 {
		return append(edits, Edit{Path: "display.trails"})
	}
	return append(edits, Edit{"display.trails", trails})
}
