package touch

import (
	"math/bits"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/scenery"
	"github.com/carom-sim/carom/rigid/internal/shape"
)

// EachPiece visits a pair with each part of A, and if B is a body with each of its parts too. In these poses,
// it may leave out those that are further apart than a distance and a share of the radius of A's part.
func (s *Pairs) EachPiece(p *Pair, sides *Sides, distance, share float64, visit func()) {
	b := s.Bodies
	switch {
	case p.Kind == WithObstacle:
		s.EachPieceOn(p, []scenery.Feature{{Obstacle: p.Source, Number: p.PartB}}, sides, distance, share, visit)
	case b.PartCount(p.A)*b.PartCount(p.B) == 1:
		p.PartA, p.PartB = 0, 0
		visit()
	default:
		s.eachPieceOfBodies(p, sides, distance+s.rounding(p, sides), share, visit)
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

// EachPieceOn is EachPiece for some features of the pair's obstacle. It may also leave out those that stay hidden while A
// goes that distance. It leaves out none for a solid, which meets a shape of its own, nor for a sphere that is likely to touch.
func (s *Pairs) EachPieceOn(p *Pair, features []scenery.Feature, sides *Sides, distance, share float64, visit func()) {
	b, o := s.Bodies, &s.Obstacles.All[p.Source]
	state, radius := b.State(p.A), b.Motion[p.A].Radius
	if state&(body.Compound|body.Held) == body.Held {
		share = geom.Never
	}
	if state.Any(body.Solid) || distance == geom.Never || share == geom.Never && !o.Ribbed {
		for k := range features {
			for p.PartA = range b.PartCount(p.A) {
				p.PartB = features[k].Number
				visit()
			}
		}
		return
	}
	sift := sifter{o, distance + s.rounding(p, sides), share}
	spread := radius * float64(geom.Bit(state.Any(body.Compound)))
	for len(features) > 0 {
		some := features[:min(64, len(features))]
		near := sift.keep(some, ^uint64(0)>>(64-len(some)), o.Local(&sides.B, sides.A.Position), radius, spread)
		for part := int32(0); near != 0 && part < b.PartCount(p.A); part++ {
			kept := near
			if state.Any(body.Compound) {
				arm, own := b.PartOf(p.A, part, &sides.A)
				kept = sift.keep(some, near, o.Local(&sides.B, sides.A.Position.Add(arm)), own, 0)
			}
			for ; kept != 0; kept &= kept - 1 {
				p.PartA, p.PartB = part, some[bits.TrailingZeros64(kept)].Number
				visit()
			}
		}
		features = features[len(some):]
	}
}

// rounding bounds the error of a distance between two sides.
func (s *Pairs) rounding(p *Pair, sides *Sides) float64 {
	return 16 * geom.Epsilon * (sides.A.Position.SumAbs() + sides.B.Position.SumAbs() + s.Bodies.Motion[p.A].Radius)
}

// sifter rules out features of an obstacle, for the distance and the share of EachPieceOn.
type sifter struct {
	obstacle        *scenery.Obstacle
	distance, share float64
}

// keep returns those of some features, as bits, that a ball in the obstacle's axes may meet. The ball holds spheres
// whose centres are within some spread of its own.
func (f *sifter) keep(features []scenery.Feature, some uint64, center vec, radius, spread float64) uint64 {
	ribless := f.obstacle.Ribbed && shape.HidesRibs(center, radius, spread+f.distance)
	reach := radius*(1+f.share) + f.distance
	for left := some; left != 0; left &= left - 1 {
		k := bits.TrailingZeros64(left)
		number := features[k].Number
		if ribless && shape.IsRib(number) || reach < geom.Never && shape.Clears(f.obstacle.Shape, number, center, reach) {
			some &^= 1 << k
		}
	}
	return some
}
