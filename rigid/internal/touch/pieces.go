package touch

import (
	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
)

// EachPiece visits a pair with each part of A, and if B is a body with each of its parts too. In these poses,
// it may leave out those that are further apart than a distance and a share of the radius of A's part.
func (s *Pairs) EachPiece(p *Pair, sides *Sides, distance, share float64, visit func()) {
	b := s.Bodies
	distance += 16 * geom.Epsilon * (sides.A.Position.SumAbs() + sides.B.Position.SumAbs() + b.Motion[p.A].Radius)
	switch {
	case p.Kind == WithObstacle:
		s.eachPieceOnFeature(p, sides, distance, share, visit)
	case b.PartCount(p.A)*b.PartCount(p.B) == 1:
		p.PartA, p.PartB = 0, 0
		visit()
	default:
		s.eachPieceOfBodies(p, sides, distance, share, visit)
	}
}

func (s *Pairs) eachPieceOfBodies(p *Pair, sides *Sides, distance, share float64, visit func()) {
	b, turnA, turnB := s.Bodies, sides.A.Orientation, sides.B.Orientation
	apart := geom.Displacement(sides.A.Position, sides.B.Position)
	b.EachPartNear(p.A, turnA.Unrotate(apart.Neg()), b.Motion[p.B].Radius+distance+share*b.Motion[p.A].Radius, func(partA int32) {
		arm, radius := b.PartOf(p.A, partA, &sides.A)
		b.EachPartNear(p.B, turnB.Unrotate(apart.Add(arm)), radius*(1+share)+distance, func(partB int32) {
			p.PartA, p.PartB = partA, partB
			visit()
		})
	})
}

// eachPieceOnFeature leaves out none of a solid, which meets a shape of its own, nor a sphere that is likely to touch.
func (s *Pairs) eachPieceOnFeature(p *Pair, sides *Sides, distance, share float64, visit func()) {
	b, o := s.Bodies, &s.Obstacles.All[p.Source]
	state := b.State(p.A)
	sifts := distance < geom.Never && !state.Any(body.Solid) && state&(body.Compound|body.Held) != body.Held
	clears := func(arm vec, radius float64) bool {
		seen := o.Shape.Nearest(p.PartB, o.Local(&sides.B, sides.A.Position.Add(arm)))
		return seen.Patch == 0 && seen.Distance > radius*(1+share)+distance
	}
	if sifts && clears(vec{}, b.Motion[p.A].Radius) {
		return
	}
	for p.PartA = range b.PartCount(p.A) {
		if !sifts || !state.Any(body.Compound) || !clears(b.PartOf(p.A, p.PartA, &sides.A)) {
			visit()
		}
	}
}
