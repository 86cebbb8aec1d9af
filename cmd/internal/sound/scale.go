package sound

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
)

const (
	// A usual impact is a typical body's after a fall of usualFall radii, or at the greatest speed that
	// the scene starts with. With neither, it is at usualPace radii in a second shown.
	usualFall, usualPace = 15, 20
	mostSurveyed         = 256 // bodies
)

// scale is what is typical of a scene, which loudness is measured by, so that sand and planets are
// both heard. It depends only on the start, so each part of a recording has the same.
type scale struct {
	mass, radius, speed float64
	timbre              *timbre
}

func scaleOf(in *scenes.Instance) scale {
	var all []scale
	fastest, stride, index := 0.0, 1+in.World.BodyCount()/mostSurveyed, 0
	note := func(mass, radius float64, tag any) {
		t, _ := soundOf(tag, wood)
		all = append(all, scale{mass: mass, radius: radius, timbre: t})
	}
	for body := range in.World.Bodies() {
		if index%stride == 0 {
			note(body.Mass, body.Radius, body.Tag)
		}
		fastest, index = max(fastest, body.Velocity.Len()), index+1
	}
	for _, emitter := range in.Scene.Emitters {
		if def, err := in.Scene.BodyDef(emitter.Body.Min); err == nil {
			part := rigid.Part{Mass: def.Mass, Radius: def.Radius}
			if len(def.Parts) > 0 {
				part = def.Parts[0]
			} else if def.Shape != nil {
				part.Radius = sizeOf(def.Shape)
			} else if len(def.Solids) > 0 {
				part = rigid.Part{Mass: def.Solids[0].Mass, Radius: sizeOf(def.Solids[0].Shape)}
			}
			note(part.Mass, part.Radius, def.Tag)
			fastest = max(fastest, def.Velocity.Len(), emitter.ThermalSpeed)
		}
	}
	if len(all) == 0 {
		def, _ := in.Scene.BodyDef(scenes.Body{}) // the default material is always there
		note(def.Mass, def.Radius, def.Tag)
	}
	slices.SortStableFunc(all, func(a, b scale) int { return cmp.Compare(a.mass, b.mass) })
	s := all[(len(all)-1)/2]
	s.speed = max(fastest, math.Sqrt(2*in.Scene.Gravity.Len()*usualFall*s.radius))
	s.speed = cmp.Or(s.speed, usualPace*s.radius/in.Scene.Playback.At(0))
	return s
}

// soundOf returns the timbre and the notes in a thing's tag.
func soundOf(tag any, otherwise *timbre) (*timbre, []scenes.Note) {
	finish, notes := scenes.TagOf(tag).Sound()
	return cmp.Or(timbres[finish], otherwise), notes
}
