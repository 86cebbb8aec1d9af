package scenes

// This file holds the defaults and rules that depend on more than one key of an item.

import (
	"cmp"
	"slices"

	"github.com/carom-sim/carom/scenes/internal/tree"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	defaultRadius  = 0.05 // m
	defaultSeconds = 10   // of playback, for a scene with no duration
)

// given returns the value of a key, or nil if it is left out or null.
func given(n *tree.Node, key string) *tree.Node {
	if value := n.Get(key); value != nil && value.Kind != tree.Null {
		return value
	}
	return nil
}

func (s *Scene) settle(d *decoder, n *tree.Node) {
	if given(n, "duration") == nil {
		s.Duration = s.Playback.Simulated(defaultSeconds)
	}
	if t := s.Display.Trails; t != nil && t.Duration == 0 {
		const trailSeconds = 3
		t.Duration = s.Playback.Simulated(trailSeconds)
	}
}

func (b *Body) settle(d *decoder, n *tree.Node) {
	switch {
	case len(b.Spheres) > maxParts:
		d.at(n.Get("spheres"), "a compound has at most %d spheres, not %d", maxParts, len(b.Spheres))
	case len(b.Spheres) > 0 && b.Inertia.Shell:
		d.at(n.Get("inertia"), "a compound cannot be a shell; give its inertia as three moments or a tensor")
	case len(b.Spheres) > 0 && b.Mass > 0 && slices.ContainsFunc(b.Spheres, func(s Sphere) bool { return s.Mass > 0 }):
		d.at(n.Get("mass"), "give the mass of the compound or those of its spheres, not both")
	case len(b.Spheres) == 0 && b.Radius == 0 && d.side == "":
		b.Radius = defaultRadius
	}
	if b.LockRotation && b.AngularVelocity != (mgl64.Vec3{}) {
		d.at(n.Get("angular_velocity"), "a body with lock_rotation cannot have an angular_velocity")
	}
}

func (o *Obstacle) settle(d *decoder, n *tree.Node) {
	o.Period.check(d, n)
	needsDirection(d, n, "normal", o.Normal)
	switch profile := given(n, "profile"); {
	case profile == nil && (o.Shape != "lathe" || n.Get("profile") == nil):
	case len(o.Profile) < 2:
		d.at(n.Get("profile"), "profile needs two or more points, such as [[0, 0], [1, 0.5]]")
	case slices.ContainsFunc(o.Profile, func(point mgl64.Vec2) bool { return point[0] < 0 }):
		d.at(profile, "each point of profile is [radius, height], and a radius cannot be below 0")
	}
}

func needsDirection(d *decoder, n *tree.Node, key string, v mgl64.Vec3) {
	if v == (mgl64.Vec3{}) {
		if value := given(n, key); value != nil && !slices.ContainsFunc(value.Items, func(n tree.Node) bool { return d.seen[n.Start] }) {
			d.at(value, "%s needs a direction, and cannot be all zeros", key)
		}
	}
}

func (p Period) check(d *decoder, n *tree.Node) {
	if p.Until != 0 && p.Until <= p.Start {
		d.at(n.Get("until"), "until must be later than start, which is %g", p.Start)
	}
}

func (l *Link) settle(d *decoder, n *tree.Node) { l.Period.check(d, n) }

func (e *Emitter) settle(d *decoder, n *tree.Node) {
	e.Period.check(d, n)
	e.Crowd.check(d, n)
}

func (c Crowd) check(d *decoder, n *tree.Node) {
	if c.Gradient != nil && len(c.Palette) > 0 {
		d.at(n.Get("palette"), "give a palette or a gradient, not both")
	}
}

func (r Region) shape() string {
	if r.Shape == "" && r.Radius > 0 {
		return "sphere"
	}
	return cmp.Or(r.Shape, "box")
}

func (r *Region) settle(*decoder, *tree.Node) { r.Shape = r.shape() }

func (f Fill) pattern() string {
	if f.Pattern == "" && f.File != "" {
		return "file"
	}
	return cmp.Or(f.Pattern, "random")
}

func (f *Fill) settle(d *decoder, n *tree.Node) {
	f.Pattern = f.pattern()
	f.Crowd.check(d, n)
	needsDirection(d, n, "direction", f.Direction)
	switch hasCount := given(n, "count") != nil; {
	case f.Pattern == "random" && !hasCount && n.Get("region") != nil:
		d.at(n, "a random fill needs count: how many bodies to place")
	case f.Count == 0 && hasCount:
		f.Pattern = "random" // in which 0 means none, not the default
	case f.Pattern == "rack" && given(n, "apex") == nil:
		f.Apex[1] = cmp.Or(f.Body.Min.Radius, poolRadius)
	}
}
