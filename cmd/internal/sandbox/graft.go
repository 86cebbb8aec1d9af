package sandbox

import (
	"math"

	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
	"github.com/go-gl/mathgl/mgl64"
)

// graft carries an object from one world to another, where it is to have an origin.
type graft struct {
	from, to *rigid.World
	origin   scenes.Origin
}

func (g graft) tag(field any) any {
	tag := *scenes.TagOf(field)
	tag.Origin = g.origin
	return &tag
}

// ends returns those of the bodies of the same names.
func (g graft) ends(ends rigid.Ends) rigid.Ends {
	for _, id := range []*rigid.BodyID{&ends.A, &ends.B} {
		if body, err := g.from.Body(*id); err == nil {
			*id, _ = scenes.FindBody(g.to, body.Name)
		}
	}
	return ends
}

func bodyFor(g graft, body rigid.Body) rigid.BodyDef {
	def, _ := g.from.BodyDef(body.ID) // it is there
	def.Tag = g.tag(def.Tag)
	return def
}

func obstacleFor(g graft, o rigid.Obstacle) rigid.ObstacleDef {
	o.Def.Tag = g.tag(o.Def.Tag)
	return startedEarlier(o.Def, g.to.Time())
}

func springFor(g graft, s rigid.Spring) rigid.SpringDef {
	s.Def.Tag, s.Def.Ends = g.tag(s.Def.Tag), g.ends(s.Def.Ends)
	return s.Def
}

func linkFor(g graft, l rigid.Link) rigid.LinkDef {
	l.Def.Tag, l.Def.Ends = g.tag(l.Def.Tag), g.ends(l.Def.Ends)
	return l.Def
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

func captureSpring(w *rigid.World, id rigid.SpringID) (scenes.Spring, error) {
	spring, _ := w.Spring(id) // one that has gone has no ends, which is an error below
	alone, err := captureTie(w, spring.Def.Ends, func(g graft) error {
		_, err := g.to.AddSpring(springFor(g, spring))
		return err
	})
	if err != nil {
		return scenes.Spring{}, err
	}
	return alone.Springs[0], nil
}

func captureLink(w *rigid.World, id rigid.LinkID) (scenes.Link, error) {
	link, _ := w.Link(id)
	alone, err := captureTie(w, link.Def.Ends, func(g graft) error {
		_, err := g.to.AddLink(linkFor(g, link))
		return err
	})
	if err != nil {
		return scenes.Link{}, err
	}
	return alone.Links[0], nil
}

// captureTie captures a world that has only the bodies at some ends, and what add ties them with.
// That world is at time 0, so the tie keeps the times of the run.
func captureTie(w *rigid.World, ends rigid.Ends, add func(graft) error) (*scenes.Scene, error) {
	alone, err := rigid.NewWorld(rigid.DefaultSettings())
	for _, id := range []rigid.BodyID{ends.A, ends.B} {
		if def, gone := w.BodyDef(id); err == nil && gone == nil {
			_, err = alone.AddBody(def)
		}
	}
	if err == nil {
		err = add(graft{from: w, to: alone})
	}
	if err != nil {
		return nil, err
	}
	return (&scenes.Instance{Scene: new(scenes.Scene)}).Capture(alone)
}
