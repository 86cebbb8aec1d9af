package flight

import (
	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/wide"
)

// sieveSize is how many neighbours are sieved at a time.
const sieveSize = 64

// sieve quickly drops the neighbours that one body cannot meet within a while. It knows bodies that
// fall freely and those that fly straight, and keeps all others. Its AVX2 kernel relies on this layout.
type sieve struct {
	body.Motion // the body's, at the time from which it looks ahead
	gravity     vec
	while       float64

	// How far gravity can bend the relative path, for a neighbour that falls and one that does not.
	sagIfFalls, sagIfNot float64

	body              int32
	always, ifEarlier body.State // neighbours with these are left out: any, and those with a lower index
	level             body.State // a neighbour with one of these does not fall
	steering, curved  body.State // one whose steering facts equal curved is kept

	cell *geom.Cell
}

// prepare readies the sieve for a prediction. Every stale body is about to be
// predicted, so a pair of them is left to the one with the lower index.
func (s *sieve) prepare(b *body.Set, p *prediction) {
	own := b.State(p.body)
	s.Motion, s.gravity, s.while, s.body = b.Motion[p.body], b.Gravity, p.time-p.now, p.body
	s.Time, s.always, s.level, s.steering, s.curved = p.now, own&body.Calm, body.Straight|body.Asleep, body.Steered|body.Straight, body.Steered
	s.cell, s.ifEarlier = &b.Cell, body.Stale
	if own&s.steering == s.curved {
		s.steering, s.curved = 0, 0
	}
	if sag := b.GravitySize * s.while * s.while / 2; own&s.level == 0 {
		s.sagIfNot = sag
	} else {
		s.sagIfFalls = sag
	}
}

// keep returns a bit for each of 1 to sieveSize neighbours, set if it might be met.
func (s *sieve) keep(neighbors []int32, motions []body.Motion, states body.States) uint64 {
	if wide.Enabled && s.cell.Repeats {
		return keepWideInCell(s, neighbors, &motions[0], states.Address(), s.cell) & (1<<len(neighbors) - 1)
	}
	if wide.Enabled {
		return keepWide(s, neighbors, &motions[0], states.Address()) & (1<<len(neighbors) - 1)
	}
	return s.keepPlain(neighbors, motions, states)
}

func (s *sieve) keepPlain(neighbors []int32, motions []body.Motion, states body.States) (kept uint64) {
	for k, j := range neighbors {
		m, other := &motions[j], states.Of(j)
		if other&s.always != 0 || other&s.ifEarlier != 0 && j < s.body {
			continue
		}
		dt := s.Time - m.Time
		fall, sag := vec{}, s.sagIfNot
		if other&s.level == 0 {
			fall, sag = s.gravity.Scale(dt), s.sagIfFalls
		}
		offset := geom.Displacement(s.Position, m.Position).AddScaled(m.Velocity.AddScaled(fall, 0.5), -dt)
		if s.cell.Repeats {
			offset = s.cell.Shortest(offset)
		}
		velocity := s.Velocity.Sub(m.Velocity).Sub(fall)
		reach := (s.Radius + m.Radius + sag) * (1 + 1e-9)

		// With the quadratic of TimeOfImpact: they touch now, or the line comes near enough in time.
		b, c := offset.Dot(velocity), offset.Len2()-reach*reach
		meets := geom.Bit(c <= 0) | geom.Bit(c+2*b*s.while <= 0)&geom.Bit(b*b >= velocity.Len2()*c)
		kept |= uint64(meets|geom.Bit(other&s.steering == s.curved)) << k
	}
	return kept
}
