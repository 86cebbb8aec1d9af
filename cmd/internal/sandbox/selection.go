package sandbox

import (
	"fmt"
	"iter"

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
	List   string        // that one of its kind is written in
	Origin scenes.Origin // where it is written, if anywhere
	Center mgl64.Vec3
	Radius float64 // of a sphere about Center that holds it; 0 for a plane
	// Orientation is that of a body or an obstacle.
	Orientation mgl64.Quat
}

// Movable reports whether the object has a pose of its own.
func (e *Entry) Movable() bool { return e.List == bodies || e.List == obstacles }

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

// Entries yields the world's obstacles, springs, links and bodies, in that order.
func Entries(w *rigid.World) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		_ = yieldAll(w.Obstacles(), obstacleEntry, yield) && yieldAll(w.Springs(), springEntry, yield) &&
			yieldAll(w.Links(), linkEntry, yield) && yieldAll(w.Bodies(), bodyEntry, yield)
	}
}

func yieldAll[T any](things iter.Seq[T], entry func(T) Entry, yield func(Entry) bool) bool {
	for thing := range things {
		if !yield(entry(thing)) {
			return false
		}
	}
	return true
}

// describe returns nil for an object that is not in w.
func describe(w *rigid.World, object pick.Object) *Entry {
	switch id := object.(type) {
	case rigid.BodyID:
		return describeBy(w.Body, id, bodyEntry)
	case rigid.ObstacleID:
		return describeBy(w.Obstacle, id, obstacleEntry)
	case rigid.SpringID:
		return describeBy(w.Spring, id, springEntry)
	case rigid.LinkID:
		return describeBy(w.Link, id, linkEntry)
	}
	return nil
}

func describeBy[ID, T any](find func(ID) (T, error), id ID, entry func(T) Entry) *Entry {
	thing, err := find(id)
	if err != nil {
		return nil
	}
	return new(entry(thing))
}

func bodyEntry(b rigid.Body) Entry {
	return Entry{b.ID, b.Name, bodies, scenes.TagOf(b.Tag).Origin, b.Position, b.Radius, b.Orientation}
}

func obstacleEntry(o rigid.Obstacle) Entry {
	center, radius := extent(o.Def.Shape)
	center = o.Position.Add(o.Orientation.Rotate(center))
	return Entry{o.ID, o.Def.Name, obstacles, scenes.TagOf(o.Def.Tag).Origin, center, radius, o.Orientation}
}

func springEntry(s rigid.Spring) Entry {
	return Entry{s.ID, s.Def.Name, springs, scenes.TagOf(s.Def.Tag).Origin, middle(s.From, s.To), s.To.Sub(s.From).Len() / 2, mgl64.QuatIdent()}
}

func linkEntry(l rigid.Link) Entry {
	return Entry{l.ID, l.Def.Name, links, scenes.TagOf(l.Def.Tag).Origin, middle(l.From, l.To), l.To.Sub(l.From).Len() / 2, mgl64.QuatIdent()}
}

// extent returns a sphere that holds a shape, in the shape's axes.
func extent(shape rigid.Shape) (center mgl64.Vec3, radius float64) {
	switch s := shape.(type) {
	case rigid.Box:
		radius = s.Size.Len() / 2
	case rigid.Sphere:
		radius = s.Radius
	case rigid.Capsule:
		center, radius = middle(s.From, s.To), s.To.Sub(s.From).Len()/2+s.Radius
	case rigid.Lathe:
		for _, point := range s.Profile {
			radius = max(radius, point.Len())
		}
	case *rigid.Mesh:
		const enough = 1000 // corners to judge a mesh's size by
		for i := 0; i < s.Len(); i += 1 + s.Len()/enough {
			for _, corner := range s.Triangle(i) {
				radius = max(radius, corner.Len())
			}
		}
	}
	return center, radius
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
