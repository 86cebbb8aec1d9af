package scenes

// This file holds what fills and emitters do differently for solids.

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/carom-sim/carom/rigid"
	"github.com/go-gl/mathgl/mgl64"
)

// randomLimitSolid is the share of a region past which no time goes into placing solids at random.
// They jam at about a third, since they are not pushed apart as spheres are.
const randomLimitSolid = 0.5

// templateWithHulls is like withHulls, for the body of the fill or the emitter at origin.
func (b *builder) templateWithHulls(t Template, origin Origin) (_ Template, ok bool) {
	if !t.Min.isSolid() {
		return t, true
	}
	t.Min, ok = b.withHulls(t.Min, origin.Path()+".body")
	if ok && t.Max != nil {
		t.Max = new(*t.Max)
		*t.Max, ok = b.withHulls(*t.Max, origin.Path()+".body")
	}
	return t, ok
}

// drawSolid picks the numbers of b's form, which is that of the template's Min but for its radius.
func (t *Template) drawSolid(b *Body, size float64, random *rand.Rand) {
	parts, highs := slices.Clone(t.Min.solids()), t.Max.solids()
	vary := func(xs, to []float64) {
		for i := range xs {
			if xs[i] != to[i] {
				xs[i] += (to[i] - xs[i]) * random.Float64()
			}
		}
	}
	for i := range min(len(parts), len(highs)) {
		p, high := &parts[i], &highs[i]
		// One draw gives both radii, so that a tube's bore stays inside it, and the scale.
		between := func(from, to float64) float64 { return min(from, to) + (max(from, to)-min(from, to))*size }
		p.Radius, p.InnerRadius, p.Scale = between(p.Radius, high.Radius), between(p.InnerRadius, high.InnerRadius), between(p.Scale, high.Scale)
		rest := []float64{p.Length, p.Mass}
		vary(rest, []float64{high.Length, high.Mass})
		p.Length, p.Mass = rest[0], rest[1]
		vary(p.Size[:], high.Size[:])
		vary(p.Offset[:], high.Offset[:])
		if p.Orientation != high.Orientation {
			p.Orientation = turnBetween(p.Orientation, high.Orientation, random.Float64())
		}
		if p.hulls != high.hulls {
			p.Points = slices.Clone(p.Points)
			for k := range min(len(p.Points), len(high.Points)) {
				vary(p.Points[k][:], high.Points[k][:])
			}
			p.hulls = p.hulls.remade(p)
		}
	}
	if len(b.Parts) > 0 {
		b.Parts = parts
	} else {
		b.takeForm(parts[0])
	}
}

// halfSides returns those of a box about a body's position, in the axes of the fill's region, that
// holds every body of the fill. Solids that all lie the same way need less than a sphere would.
func (f *filler) halfSides() (half mgl64.Vec3) {
	low, high := &f.Body.Min, cmp.Or(f.Body.Max, &f.Body.Min)
	steady := low.Orientation == high.Orientation && slices.EqualFunc(low.Parts, high.Parts, func(a, b Part) bool { return a.Orientation == b.Orientation })
	if reach := f.Body.reach(); !low.isSolid() || f.RandomOrientation || !steady {
		return mgl64.Vec3{reach, reach, reach}
	}
	toOwn := low.Orientation.Quat().Conjugate().Mul(f.fill.Region.Orientation.Quat())
	for axis := range half {
		var way mgl64.Vec3
		way[axis] = 1
		way = toOwn.Rotate(way)
		for _, b := range []*Body{low, high} {
			half[axis] = max(half[axis], b.reachAlong(way), b.reachAlong(way.Mul(-1)))
		}
	}
	return half
}

// siteIsFree reports whether any body of the fill would have room at a point.
func (f *filler) siteIsFree(site, half mgl64.Vec3) bool {
	if !f.Body.Min.isSolid() {
		return f.world.HasRoom(site, half[0]*touching)
	}
	return f.world.HasRoomFor(rigid.BodyDef{Shape: rigid.Box{Size: half.Mul(2 * touching)}, Mass: 1, Position: site, Orientation: f.fill.Region.Orientation.Quat()})
}

// solidPacking returns the least share of its region that a fill of solids would take up.
func (f *filler) solidPacking() float64 {
	volume := func(b Body) (largest float64) {
		b.Mass, b.Parts = 0, slices.Clone(b.Parts)
		for i := range b.Parts {
			b.Parts[i].Mass = 0
		}
		for _, part := range b.rigidSolids(1) { // they may overlap
			largest = max(largest, part.Mass)
		}
		return largest
	}
	return float64(f.fill.Count) * min(volume(f.Body.Min), volume(*cmp.Or(f.Body.Max, &f.Body.Min))) / f.fill.Region.space(f.Body.reach())
}

// isPossible reports a template that rigid refuses, which would otherwise seem only to lack room.
func (f *filler) isPossible() bool {
	trial, err := rigid.NewWorld(rigid.DefaultSettings())
	if err == nil {
		_, err = trial.AddBody(f.Body.Min.def(&f.material, f.materialName))
	}
	f.refuse(f.origin.Path()+".body", err)
	return err == nil
}
