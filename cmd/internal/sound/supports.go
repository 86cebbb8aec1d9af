package sound

import (
	"math"
	"slices"

	"github.com/carom-sim/carom/cmd/internal/shapes"
	"github.com/carom-sim/carom/rigid"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	touchRadii = 1.1 // a body rests on what is within this many radii of its centre
	mostDriven = 32  // moving obstacles that can be rolled on aloud
)

// supports finds what a body rests on. A world tells only whether a sphere has room in it, so each
// moving obstacle is copied into a world of its own, and the still ones into one for each timbre.
type supports struct {
	active []rigid.ObstacleID
	probes []probe
}

type probe struct {
	world  *rigid.World
	timbre *timbre        // nil for that of the body
	driven rigid.Obstacle // as it is now; zero for still ones
	moving mgl64.Vec3     // the velocity of its position
}

func (s *supports) update(w *rigid.World) {
	count, same := 0, true
	for o := range w.Obstacles() {
		if o.Active {
			same = same && count < len(s.active) && s.active[count] == o.ID
			count++
		}
	}
	if !same || count != len(s.active) {
		s.rebuild(w)
	}
	for i := range s.probes {
		p := &s.probes[i]
		if o, err := w.Obstacle(p.driven.ID); err == nil {
			p.driven, p.moving = o, o.Def.Velocity.Add(shakeVelocity(o.Def.Shake, w.Time()))
		}
	}
}

func (s *supports) rebuild(w *rigid.World) {
	*s = supports{}
	for o := range w.Obstacles() {
		if !o.Active {
			continue
		}
		s.active = append(s.active, o.ID)
		next, def := probe{}, rigid.ObstacleDef{Shape: o.Def.Shape}
		next.timbre, _ = soundOf(o.Def.Tag, nil)
		if shapes.IsDriven(&o.Def) {
			next.driven = o
		} else {
			def.Position, def.Orientation = o.Position, o.Orientation
		}
		i := slices.IndexFunc(s.probes, func(p probe) bool { return p.timbre == next.timbre && p.driven.ID == next.driven.ID })
		if i < 0 && shapes.IsDriven(&o.Def) && len(s.probes) >= mostDriven {
			continue
		}
		// Neither call can fail: the settings are the default, and the shape is already in a world.
		if i < 0 {
			next.world, _ = rigid.NewWorld(rigid.DefaultSettings())
			i, s.probes = len(s.probes), append(s.probes, next)
		}
		_, _ = s.probes[i].world.AddObstacle(def)
	}
}

// under returns the timbre of an obstacle that a body touches, and its velocity there.
func (s *supports) under(body *rigid.Body) (t *timbre, velocity mgl64.Vec3, found bool) {
	for i := range s.probes {
		p, center := &s.probes[i], body.Position
		arm := center.Sub(p.driven.Position)
		if p.driven.Active {
			center = p.driven.Orientation.Conjugate().Rotate(arm)
		}
		if !p.world.HasRoom(center, touchRadii*body.Radius) {
			return p.timbre, p.moving.Add(p.driven.Def.AngularVelocity.Cross(arm)), true
		}
	}
	return nil, velocity, false
}

func shakeVelocity(s rigid.Shake, time float64) mgl64.Vec3 {
	rate := 2 * math.Pi * s.Frequency
	return s.Amplitude.Mul(rate * math.Cos(rate*time+s.Phase))
}
