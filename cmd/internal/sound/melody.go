package sound

import "sort"

// chatter is the seconds shown within which a thing's impacts count as one, as when a ball lands on two rails.
const chatter = 0.025

// melodies holds the times at which each tuned thing, by its ID, began a note. They are kept so that
// a melody is at the right place after a rewind.
type melodies map[any][]float64

// turn returns how many notes a thing had played before the one that sounds at a time.
func (m melodies) turn(thing any, time, playback float64) int {
	began, within := m[thing], chatter*playback
	turn := sort.SearchFloat64s(began, time-within)
	if turn == len(began) {
		m[thing] = append(began, time)
	}
	return turn
}

func (m melodies) forget(from float64) {
	for thing, began := range m {
		m[thing] = began[:sort.SearchFloat64s(began, from)]
	}
}
