package solver

import (
	"slices"

	"github.com/carom-sim/carom/rigid/internal/store"
)

// envelope is the matrix 1 + Jᵀ·G·J, of which each row is kept from its first entry to the diagonal.
// Cholesky's factor fills no more than that, and the bodies are put in an order that keeps it narrow.
type envelope struct {
	place  []int32 // by body; −1 for the ground
	order  []int32
	first  []int32 // by place: the first that it is joined to
	starts []int   // of each row in tiles
	tiles  []tile

	joined [][]int32 // by body
}

// plan orders the bodies as Cuthill and McKee do, in reverse, and returns the multiplications of a solve.
func (e *envelope) plan(s *System, blocks []block) (work float64) {
	bodies, ground := len(s.Bodies), s.Ground
	store.Resize(&e.joined, bodies)
	store.Resize(&e.place, bodies)
	for i := range e.joined {
		e.joined[i] = e.joined[i][:0]
	}
	join := func(a, b int32) {
		if a != ground && b != ground && !slices.Contains(e.joined[a], b) {
			e.joined[a], e.joined[b] = append(e.joined[a], b), append(e.joined[b], a)
		}
	}
	for k := range blocks {
		join(blocks[k].ends[0], blocks[k].ends[1])
	}
	for k := range s.list {
		tied := s.bodiesOf(int32(k))
		for n, a := range tied {
			for _, b := range tied[:n] {
				join(a, b)
			}
		}
	}
	e.spread(0, ground)
	e.spread(e.order[len(e.order)-1], ground)
	slices.Reverse(e.order)
	for place, i := range e.order {
		e.place[i] = int32(place)
	}
	e.first, e.starts = e.first[:0], append(e.starts[:0], 0)
	for place, i := range e.order {
		first := int32(place)
		for _, j := range e.joined[i] {
			first = min(first, e.place[j])
		}
		e.first, e.starts = append(e.first, first), append(e.starts, e.starts[place]+place-int(first)+1)
		for d := range 6 {
			width := 6*(place-int(first)) + d + 1
			work += float64(width*(width+16)) / 2
		}
	}
	return work
}

// allot makes room for the matrix that has been planned.
func (e *envelope) allot() {
	store.Resize(&e.tiles, e.starts[len(e.order)])
	clear(e.tiles)
}

// spread lists the bodies by their distance from one.
func (e *envelope) spread(from, ground int32) {
	for i := range e.place {
		e.place[i] = -1
	}
	e.order = e.order[:0]
	for n, next := 0, 0; n < len(e.place); n++ {
		if seed := (from + int32(n)) % int32(len(e.place)); seed != ground && e.place[seed] < 0 {
			e.order, e.place[seed] = append(e.order, seed), 0
		}
		for ; next < len(e.order); next++ {
			for _, j := range e.joined[e.order[next]] {
				if e.place[j] < 0 {
					e.order, e.place[j] = append(e.order, j), 0
				}
			}
		}
	}
}

// row returns the tiles of a place, up to its diagonal, and the place of the first.
func (e *envelope) row(place int) ([]tile, int) {
	return e.tiles[e.starts[place]:e.starts[place+1]], int(e.first[place])
}

// add adds a damper that acts one way on some bodies, of which none is the ground.
func (e *envelope) add(bodies []int32, along []screw, stiffness float64) {
	for side, i := range bodies {
		place := e.place[i]
		diagonal := e.starts[place+1] - 1
		e.tiles[diagonal].addSquare(&along[side], stiffness)
		for other, j := range bodies {
			if behind := int(place - e.place[j]); behind > 0 {
				e.tiles[diagonal-behind].addOuter(&along[side], &along[other], stiffness)
			}
		}
	}
}

// factor turns the dampers that have been added into Cholesky's factor.
func (e *envelope) factor() {
	for i := range e.order {
		row, first := e.row(i)
		diagonal := &row[i-first]
		for j := first; j < i; j++ {
			own := &row[j-first]
			above, from := e.row(j)
			for k := max(first, from); k < j; k++ {
				for r := range own {
					above[k-from].subtractApplied(&own[r], &row[k-first][r])
				}
			}
			for r := range own {
				above[j-from].forward(&own[r])
			}
			diagonal.subtractSquare(own)
		}
		diagonal.factor()
	}
}

// solve sets step to the matrix's inverse times −slope, and takes the dampers out again.
func (e *envelope) solve(slope, step []screw) {
	e.factor()
	for place, i := range e.order {
		row, first := e.row(place)
		step[i].Set(slope[i].Linear().Neg(), slope[i].Angular().Neg())
		for n, j := range e.order[first:place] {
			row[n].subtractApplied(&step[i], &step[j])
		}
		row[place-first].forward(&step[i])
	}
	for place, i := range slices.Backward(e.order) {
		row, first := e.row(place)
		row[place-first].backward(&step[i])
		for n, j := range e.order[first:place] {
			for r, x := range &step[i] {
				step[j].AddScaled(&row[n][r], -x)
			}
		}
	}
	clear(e.tiles)
}
