package sandbox

import (
	"bytes"
	"cmp"
	"errors"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/carom-sim/carom/cmd/internal/sandbox/pick"
	"github.com/carom-sim/carom/cmd/internal/sandbox/timeline"
	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
)

// An edit to a running world goes through an excerpt: a scene with only the object in question,
// which is edited and built as any other. So it is read and checked just as one at time 0 is.

// runNote is what each action says of the run from then on.
type runNote struct {
	grip   *grip         // the hand's hold on a body
	laws   *scenes.Scene // with no objects; nil while the laws are the document's
	keys   keySet        // that are held down
	builds bool          // this action adds an object
}

func (s *Sandbox) note() runNote {
	note, _ := s.shown.Note.(runNote)
	return note
}

// act does something to the run, and lets go of any body that the hand was holding at that time.
func (s *Sandbox) act(apply func(*rigid.World) error) error {
	return s.actNoting(runNote{laws: s.note().laws}, apply)
}

func (s *Sandbox) actNoting(note runNote, apply func(*rigid.World) error) error {
	note.keys = s.note().keys
	err := s.runner.Do(timeline.Action{Note: note, Apply: func(w *rigid.World) error {
		w.SetForceFunc(nil)
		return cmp.Or(apply(w), note.keys.press(w)) // which may have added a motor
	}})
	s.takeMoment()
	return err
}

// Laws returns the scene, with any changes to its laws that the run has had by now.
func (s *Sandbox) Laws() *scenes.Scene {
	scene := *s.scene
	if l := s.note().laws; l != nil {
		scene.Gravity, scene.Step, scene.Integrator, scene.Tolerance = l.Gravity, l.Step, l.Integrator, l.Tolerance
		scene.Sleep, scene.Gravitation, scene.Fluids, scene.Pairs = l.Sleep, l.Gravitation, l.Fluids, l.Pairs
	}
	return &scene
}

// excerpt builds a scene of the run's laws and some items, with edits.
func (s *Sandbox) excerpt(items []any, prefix string, edits []Edit) (*scenes.Instance, error) {
	scene, blank := s.Laws(), scenes.New()
	for field, list := range reflect.ValueOf(scene).Elem().Fields() {
		if field.IsExported() && list.Kind() == reflect.Slice && !slices.Contains(laws, field.Tag.Get("key")) {
			list.SetZero()
		}
	}
	scene.Camera, scene.Display = blank.Camera, blank.Display
	for _, item := range items {
		for _, k := range kinds {
			k.write(scene, item)
		}
	}
	var text bytes.Buffer
	if err := scene.Write(&text, scene.Dir); err != nil {
		return nil, err
	}
	d, err := scenes.NewDocument(filepath.Join(scene.Dir, "excerpt.yaml"), text.Bytes())
	if err == nil {
		d, err = applyEdits(d, prefix, edits)
	}
	if err != nil {
		return nil, err
	}
	return build(d, nil)
}

func (s *Sandbox) editLaws(edits []Edit) error {
	instance, err := s.excerpt(nil, "", edits)
	if err != nil {
		return err
	}
	settings := instance.World.Settings()
	return s.actNoting(runNote{laws: instance.Scene}, func(w *rigid.World) error {
		own := settings
		own.Flat = own.Flat && w.Settings().Flat // the excerpt lacks whatever has set the bodies free of the plane
		return w.SetSettings(own)
	})
}

func (s *Sandbox) editInRun(e *Entry, edits []Edit) error {
	item, err := kindOf(e.List).capture(s.World(), e.Object)
	if err != nil {
		return err
	}
	return s.putInRun(e.List, item, edits, e)
}

func (s *Sandbox) addToRun(list string, item any, edits []Edit) error {
	return s.putInRun(list, item, edits, &Entry{})
}

// putInRun builds an edited item, and puts it in place of old, or adds it if old has no Object.
func (s *Sandbox) putInRun(list string, item any, edits []Edit, old *Entry) error {
	items, err := s.withEnds(item, edits)
	if err != nil {
		return err
	}
	instance, err := s.excerpt(items, list+"[0].", edits)
	if err != nil {
		return err
	}
	for built := range Entries(instance.World) {
		if built.List == list {
			put, flat := kindOf(list).transplant(instance.World, built.Object, s.World(), old), instance.World.Settings().Flat
			return s.actNoting(runNote{laws: s.note().laws, builds: old.Object == nil}, func(w *rigid.World) error {
				if err := put(w); err != nil || flat {
					return err
				}
				return leavePlane(w)
			})
		}
	}
	return errors.New("that leaves nothing to add")
}

// leavePlane lets the bodies of a flat world out of its plane.
func leavePlane(w *rigid.World) error {
	settings := w.Settings()
	if !settings.Flat {
		return nil
	}
	settings.Flat = false
	return w.SetSettings(settings)
}

// withEnds returns an item and all that it needs, before and after some edits.
func (s *Sandbox) withEnds(item any, edits []Edit) (items []any, err error) {
	taken := map[pick.Object]bool{}
	var take func(list, name string) string
	take = func(list, name string) string {
		e := s.named(list, name)
		if e == nil && list == bodies {
			e = s.named(obstacles, name)
		}
		if e != nil && !taken[e.Object] {
			needed, failure := kindOf(e.List).capture(s.World(), e.Object)
			taken[e.Object], items, err = true, append(items, needed), cmp.Or(err, failure)
			rewired(needed, take)
		}
		return name
	}
	items = []any{item}
	rewired(item, func(list, name string) string {
		for _, edit := range edits {
			if other, isName := edit.Value.(string); isName && (edit.Path == "a" || edit.Path == "b") {
				take(list, other)
			}
		}
		return take(list, name)
	})
	return items, err
}
