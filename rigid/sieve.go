package rigid

import (
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/wide"
)

// sieveSize is how many neighbours are sieved at a time.
const sieveSize = 64

// sieve quickly drops the neighbours that one body cannot meet within a while. It knows bodies that
// fall freely and those that fly straight, and keeps all others. Its AVX2 kernel relies on this layout.
type sieve struct {
	motion  // the body's, at the time from which it looks ahead
	gravity vec
	while   float64

	// How far gravity can bend the relative path, for a neighbour that falls and one that does not.
	sagIfFalls, sagIfNot float64

	body              int32
	always, ifEarlier flag // neighbours with these are left out: any, and those with a lower index
	level             flag // a neighbour with one of these does not fall
	steering, curved  flag // one whose steering flags equal curved is kept
}

// prepare readies the sieve for a prediction. When opening a substep, every stale body is
// predicted, so a pair of them is left to the one with the lower index.
func (s *sieve) prepare(w *World, p *prediction, opening bool) {
	own := w.flags[p.body]
	s.motion, s.gravity, s.while, s.body = w.motion[p.body], w.gravity, p.time-p.now, p.body
	s.time, s.always, s.level, s.steering, s.curved = p.now, own&calm, straight|asleep, steered|straight, steered
	if opening {
		s.ifEarlier = stale
	}
	if own&s.steering == s.curved {
		s.steering, s.curved = 0, 0
	}
	if sag := w.gravitySize * s.while * s.while / 2; own&s.level == 0 {
		s.sagIfNot = sag
	} else {
		s.sagIfFalls = sag
	}
}

// keep returns a bit for each of 1 to sieveSize neighbours, set if it might be met.
func (s *sieve) keep(neighbors []int32, motions []motion, flags []flag) uint64 {
	if wide.Enabled {
		return keepWide(s, neighbors, &motions[0], &flags[0]) & (1<<len(neighbors) - 1)
	}
	return s.keepPlain(neighbors, motions, flags)
}

func (s *sieve) keepPlain(neighbors []int32, motions []motion, flags []flag) (kept uint64) {
	for k, j := range neighbors {
		m, other := &motions[j], flags[j]
		if other&s.always != 0 || other&s.ifEarlier != 0 && j < s.body {
			continue
		}
		dt := s.time - m.time
		fall, sag := vec{}, s.sagIfNot
		if other&s.level == 0 {
			fall, sag = s.gravity.Scale(dt), s.sagIfFalls
		}
		offset := geom.Displacement(s.position, m.position).AddScaled(m.velocity.AddScaled(fall, 0.5), -dt)
		velocity := s.velocity.Sub(m.velocity).Sub(fall)
		reach := (s.radius + m.radius + sag) * (1 + 1e-9)

		// With the quadratic of TimeOfImpact: they touch now, or the line comes near enough in time.
		b, c := offset.Dot(velocity), offset.Len2()-reach*reach
		meets := bit(c <= 0) | bit(c+2*b*s.while <= 0)&bit(b*b >= velocity.Len2()*c)
		kept |= uint64(meets|bit(other&s.steering == s.curved)) << k
	}
	return kept
}

// bit converts without a branch.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
