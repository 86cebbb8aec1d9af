package sandbox

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom-sim/carom/cmd/internal/sandbox/pick"
	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
)

// capture returns an object as it is now, as an item of a scene. A link keeps the times of the run.
func capture(w *rigid.World, object pick.Object) (any, error) {
	switch id := object.(type) {
	case rigid.BodyID:
		return scenes.CaptureBody(w, id)
	case rigid.ObstacleID:
		return scenes.CaptureObstacle(w, id)
	case rigid.SpringID:
		spring, err := w.Spring(id)
		def := spring.Def
		item := scenes.Spring{Name: def.Name, Ends: captureEnds(w, def.Ends), Length: &def.Length, Stiffness: def.Stiffness, Damping: def.Damping}
		item.Color, item.Hidden = captureLook(def.Tag)
		return item, err
	}
	link, err := w.Link(object.(rigid.LinkID))
	def := link.Def
	item := scenes.Link{Name: def.Name, Kind: "rod", Ends: captureEnds(w, def.Ends), Length: &def.Length, Period: scenes.Period(def.Period)}
	if def.Kind == rigid.Rope {
		item.Kind = "rope"
	}
	item.Color, item.Hidden = captureLook(def.Tag)
	return item, err
}

func captureEnds(w *rigid.World, ends rigid.Ends) (captured scenes.Ends) {
	captured.A, captured.AnchorA = captureEnd(w, ends.A, ends.AnchorA)
	captured.B, captured.AnchorB = captureEnd(w, ends.B, ends.AnchorB)
	return captured
}

// captureEnd measures an anchor as scenes.CaptureBody measures the offsets of a compound.
func captureEnd(w *rigid.World, id rigid.BodyID, anchor mgl64.Vec3) (name string, _ *mgl64.Vec3) {
	body, err := w.Body(id)
	switch {
	case err != nil:
		return "", &anchor
	case anchor == mgl64.Vec3{}:
		return body.Name, nil
	}
	if item, err := scenes.CaptureBody(w, id); err == nil {
		anchor = anchor.Add(body.Orientation.Conjugate().Rotate(body.Position.Sub(item.Position)))
	}
	return body.Name, &anchor
}

func captureLook(tag any) (color *scenes.Color, hidden bool) {
	look := scenes.TagOf(tag).Look
	if look.Color != (scenes.Color{}) {
		color = &look.Color
	}
	return color, look.Hidden
}
