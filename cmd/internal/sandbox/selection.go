package sandbox

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom-sim/carom/cmd/internal/sandbox/pick"
	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
)

// The lists of a scene, as its file names them.
const (
	bodies    = "bodies"
	obstacles = "obstacles"
	springs   = "springs"
	links     = "links"
	fills     = "fills"
)

// Selection is the object that the inspector shows and the tools act on. The zero value is none.
type Selection struct {
	Object pick.Object
}

// Entry describes an object of a world.
type Entry struct {
	Object pick.Object
	Name   string
	Noun   string        // what it is, such as "rope"
	List   string        // that one of its kind is written in
	Origin scenes.Origin // where it is written, if anywhere
	Center mgl64.Vec3
	Radius float64 // of a sphere about Center that holds it; 0 for a plane
	// Orientation is that of a body or an obstacle.
	Orientation mgl64.Quat
	// Ends are the bodies that a spring or a link ties, of which the second may be the world.
	Ends rigid.Ends
}

// Movable reports whether the object has a pose of its own.
func (e *Entry) Movable() bool { return e.Ends.A == rigid.BodyID{} }

// Selected describes the selection, or returns nil if there is none.
func (s *Sandbox) Selected() *Entry { return describe(s.World(), s.selection.Object) }

// Select changes the selection.
func (s *Sandbox) Select(selection Selection) {
	s.selection = selection
	s.recorder.Follow(selection.Object)
	s.counts.Picture++
}

// selectNamed selects an object by name, which unlike its handle outlasts any rebuild.
func (s *Sandbox) selectNamed(list, name string) {
	s.Select(Selection{})
	for entry := range Entries(s.World()) {
		if entry.List == list && entry.Name == name {
			s.Select(Selection{entry.Object})
		}
	}
}

// keepingSelection runs rebuild, and selects the same object in the new world.
func (s *Sandbox) keepingSelection(rebuild func() error) error {
	before := s.Selected()
	err := rebuild()
	if err == nil && before != nil {
		s.selectNamed(before.List, before.Name)
	}
	return err
}

func middle(a, b mgl64.Vec3) mgl64.Vec3 { return a.Add(b).Mul(0.5) }

// freshName returns stem-1, stem-2 or the first after them that nothing has.
func (s *Sandbox) freshName(stem string) string {
	taken := map[string]bool{}
	for entry := range Entries(s.World()) {
		taken[entry.Name] = true
	}
	for n := 1; ; n++ {
		if name := fmt.Sprintf("%s-%d", stem, n); !taken[name] {
			return name
		}
	}
}
