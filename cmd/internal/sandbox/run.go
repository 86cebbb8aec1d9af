package sandbox

import (
	"bytes"
	"errors"
	"math"
	"path/filepath"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom-sim/carom/cmd/internal/sandbox/pick"
	"github.com/carom-sim/carom/cmd/internal/sandbox/timeline"
	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
)

// An edit to a running world goes through an excerpt: a scene with only the object in question,
// which is edited and built as any other. So it is read and checked just as one at time 0 is.

// runNote is what each action says of the run from then on.
type runNote struct {
	grip *grip         // the hand's hold on a body
	laws *scenes.Scene // with no objects; nil while the laws are the document's
}

func (s *Sandbox) note() runNote {
	note, _ := s.shown.Note.(runNote)
	return note
}

// act does something to the run, and lets go of any body that the hand was holding at that time.
func (s *Sandbox) act(apply func(*rigid.World) error) error {
	return s.actNoting(s.note().laws, apply)
}

func (s *Sandbox) actNoting(laws *scenes.Scene, apply func(*rigid.World) error) error {
	err := s.runner.Do(timeline.Action{Note: runNote{laws: laws}, Apply: func(w *rigid.World) error {
		w.SetForceFunc(nil)
		return apply(w)
	}})
	s.takeMoment()
	return err
}

// Laws returns the scene, with any changes to its laws that the run has had by now.
func (s *Sandbox) Laws() *scenes.Scene {
	scene := *s.scene
	if l := s.note().laws; l != nil {
		scene.Gravity, scene.Step, scene.Integrator, scene.Tolerance = l.Gravity, l.Step, l.Integrator, l.Tolerance
		scene.Gravitation, scene.Fluids, scene.Pairs = l.Gravitation, l.Fluids, l.Pairs
	}
	return &scene
}

// excerpt builds a scene of the run's laws and some items, with edits.
func (s *Sandbox) excerpt(items []any, prefix string, edits []Edit) (*scenes.Instance, error) {
	scene, blank := s.Laws(), scenes.New()
	scene.Bodies, scene.Obstacles, scene.Springs, scene.Links = nil, nil, nil, nil
	scene.Fills, scene.Emitters, scene.Zones = nil, nil, nil
	scene.Camera, scene.Display = blank.Camera, blank.Display
	for _, item := range items {
		switch item := item.(type) {
		case scenes.Body:
			scene.Bodies = append(scene.Bodies, item)
		case scenes.Obstacle:
			scene.Obstacles = append(scene.Obstacles, item)
		case scenes.Spring:
			scene.Springs = append(scene.Springs, item)
		case scenes.Link:
			scene.Links = append(scene.Links, item)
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
	return s.actNoting(instance.Scene, func(w *rigid.World) error { return w.SetSettings(settings) })
}

func (s *Sandbox) editInRun(e *Entry, edits []Edit) error {
	item, err := capture(s.World(), e.Object)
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
			return s.act(transplant(instance.World, built.Object, s.World(), old))
		}
	}
	return errors.New("that leaves nothing to add")
}

// withEnds returns an item and the bodies that it is tied to, before and after some edits.
func (s *Sandbox) withEnds(item any, edits []Edit) ([]any, error) {
	var ends scenes.Ends
	switch item := item.(type) {
	case scenes.Spring:
		ends = item.Ends
	case scenes.Link:
		ends = item.Ends
	}
	names := map[any]bool{ends.A: true, ends.B: true}
	for _, edit := range edits {
		if edit.Path == "a" || edit.Path == "b" {
			names[edit.Value] = true
		}
	}
	items := []any{item}
	for body := range s.World().Bodies() {
		if ends.A != "" && names[body.Name] {
			end, err := scenes.CaptureBody(s.World(), body.ID)
			if err != nil {
				return nil, err
			}
			items = append(items, end)
		}
	}
	return items, nil
}

// transplant returns the action that copies an object of an excerpt's world into the run.
func transplant(from *rigid.World, object pick.Object, run *rigid.World, old *Entry) func(*rigid.World) error {
	retag := func(field any) any {
		tag := *scenes.TagOf(field)
		tag.Origin = old.Origin
		return &tag
	}
	retie := func(ends *rigid.Ends) {
		for _, id := range []*rigid.BodyID{&ends.A, &ends.B} {
			if body, err := from.Body(*id); err == nil {
				*id, _ = scenes.FindBody(run, body.Name)
			}
		}
	}
	// The lookups cannot fail, as object was found in from.
	switch id := object.(type) {
	case rigid.BodyID:
		def, _ := from.BodyDef(id)
		def.Tag = retag(def.Tag)
		return put(old.Object, def, (*rigid.World).AddBody, (*rigid.World).SetBody)
	case rigid.ObstacleID:
		o, _ := from.Obstacle(id)
		o.Def.Tag = retag(o.Def.Tag)
		return put(old.Object, startedEarlier(o.Def, run.Time()), (*rigid.World).AddObstacle, (*rigid.World).SetObstacle)
	case rigid.SpringID:
		spring, _ := from.Spring(id)
		spring.Def.Tag = retag(spring.Def.Tag)
		retie(&spring.Def.Ends)
		return put(old.Object, spring.Def, (*rigid.World).AddSpring, (*rigid.World).SetSpring)
	}
	link, _ := from.Link(object.(rigid.LinkID))
	link.Def.Tag = retag(link.Def.Tag)
	retie(&link.Def.Ends)
	return put(old.Object, link.Def, (*rigid.World).AddLink, (*rigid.World).SetLink)
}

func put[ID, Def any](old pick.Object, def Def, add func(*rigid.World, Def) (ID, error), set func(*rigid.World, ID, Def) error) func(*rigid.World) error {
	return func(w *rigid.World) error {
		if id, exists := old.(ID); exists {
			return set(w, id, def)
		}
		_, err := add(w, def)
		return err
	}
}

// startedEarlier returns the obstacle that is at time now as def is at time 0.
func startedEarlier(def rigid.ObstacleDef, now float64) rigid.ObstacleDef {
	def.Position = def.Position.Sub(def.Velocity.Mul(now))
	if rate := def.AngularVelocity.Len(); rate > 0 {
		def.Orientation = mgl64.QuatRotate(-rate*now, def.AngularVelocity.Mul(1/rate)).Mul(def.Orientation.Normalize())
	}
	def.Shake.Phase -= 2 * math.Pi * def.Shake.Frequency * now
	for _, time := range []*float64{&def.Start, &def.Until} {
		if *time > 0 {
			*time += now
		}
	}
	return def
}

func removal(object pick.Object) func(*rigid.World) error {
	return func(w *rigid.World) error {
		switch id := object.(type) {
		case rigid.BodyID:
			return w.RemoveBody(id)
		case rigid.ObstacleID:
			return w.RemoveObstacle(id)
		case rigid.SpringID:
			return w.RemoveSpring(id)
		}
		return w.RemoveLink(object.(rigid.LinkID))
	}
}
