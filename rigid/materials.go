package rigid

import (
	"maps"
	"math"
)

// materials numbers the different materials of a world, and says how any two meet.
type materials struct {
	list    []Material
	numbers map[Material]int32
	pairs   map[[2]string]Surface // never changed in place
	table   []Surface             // for the first tabled materials, row by row
}

// tabled bounds the table. Materials beyond it are mixed at each meeting.
const tabled = 64

// tableIndex puts each new material's row after the earlier ones.
func tableIndex(a, b int32) int32 {
	a, b = max(a, b), min(a, b)
	return a*(a+1)/2 + b
}

func (m *materials) intern(material Material) int32 {
	if n := len(m.list); n > 0 && m.list[n-1] == material {
		return int32(n - 1)
	}
	number, known := m.numbers[material]
	if !known {
		if m.numbers == nil {
			m.numbers = map[Material]int32{}
		}
		number = int32(len(m.list))
		m.list, m.numbers[material] = append(m.list, material), number
		m.tabulate(number)
	}
	return number
}

func (m *materials) tabulate(a int32) {
	for b := int32(0); b <= a && a < tabled; b++ {
		m.table = append(m.table, *m.mix(a, b, new(Surface)))
	}
}

func (m *materials) setPairs(pairs []Pair) {
	m.pairs, m.table = make(map[[2]string]Surface, 2*len(pairs)), m.table[:0]
	for _, p := range pairs {
		m.pairs[[2]string{p.A, p.B}], m.pairs[[2]string{p.B, p.A}] = p.Surface, p.Surface
	}
	for a := range int32(len(m.list)) {
		m.tabulate(a)
	}
}

// meet returns the coefficients between two materials, using spare if they are not in the table.
func (m *materials) meet(a, b int32, spare *Surface) *Surface {
	if a < tabled && b < tabled {
		return &m.table[tableIndex(a, b)]
	}
	return m.mix(a, b, spare)
}

func (m *materials) mix(a, b int32, into *Surface) *Surface {
	x, y := &m.list[a], &m.list[b]
	s, paired := m.pairs[[2]string{x.Name, y.Name}]
	if !paired {
		mean := func(p, q float64) float64 {
			if p == q {
				return p
			}
			return math.Sqrt(p * q)
		}
		s = Surface{
			mean(x.Restitution, y.Restitution), mean(x.Friction, y.Friction),
			mean(max(x.StaticFriction, x.Friction), max(y.StaticFriction, y.Friction)),
			mean(x.RollingResistance, y.RollingResistance), mean(x.SpinResistance, y.SpinResistance),
		}
	}
	s.StaticFriction = max(s.StaticFriction, s.Friction)
	*into = s
	return into
}

func (m *materials) copyFrom(from *materials) {
	copyInto(&m.list, from.list)
	copyInto(&m.table, from.table)
	if m.pairs = from.pairs; !maps.Equal(m.numbers, from.numbers) {
		m.numbers = maps.Clone(from.numbers)
	}
}

// surfaceOf returns the coefficients of a pair.
func (w *World) surfaceOf(p *pair, spare *Surface) *Surface {
	a := w.inertial[p.a].material
	b := a
	if p.kind == withBody {
		b = w.inertial[p.b].material
	} else if own := w.obstacles.items[p.source].material; own >= 0 {
		b = own
	}
	return w.materials.meet(a, b, spare)
}

// lossless reports whether impacts on this surface keep all their energy.
func (s *Surface) lossless() bool { return s.Restitution == 1 && s.StaticFriction == 0 }
