package rigid

// islands are the groups of awake bodies that contacts and links join. Each is solved by itself.
type islands struct {
	list   []island
	bodies []int32    // island by island
	rows   []*contact // island by island; valid until the flight begins
	of     []int32    // each touching body's island; while they are being found, its parent
	slot   []int32    // each body's place in the solver of its island

	unsorted []*contact
}

type island struct {
	bodies, rows span
	links        int32
	between      int32 // contacts between two bodies
	flags        flag  // of all its bodies together
}

// What a solve sets, and the next substep works out afresh.
const solvedFlags = touching | held | coupled | onSleeper | grouped | straight | calm

// findIslands sorts the rows, and the bodies that they join, into islands.
func (w *World) findIslands() {
	s := &w.islands
	s.list, s.unsorted = s.list[:0], s.unsorted[:0]
	if !w.mayHaveContacts() && len(w.links.items) == 0 {
		return
	}
	w.gatherRows()
	resize(&s.of, len(w.flags))
	resize(&s.slot, len(w.flags))
	for i, f := range w.flags {
		if f&asleep == 0 {
			w.flags[i] = f &^ (solvedFlags | fresh)
		}
		s.of[i] = int32(i)
	}
	for _, c := range s.unsorted {
		w.join(c)
	}
	w.numberIslands()
	w.sortRows()
}

// gatherRows lists the links, and the contacts that have an awake body.
func (w *World) gatherRows() {
	s := &w.islands
	for k := range w.links.items {
		if l := &w.links.items[k]; l.active {
			s.unsorted = append(s.unsorted, &l.row)
		}
	}
	if w.anyResting {
		w.eachContact(w.wakeIfResting)
	}
	for index := range w.chunks {
		contacts := w.chunks[index].contacts
		if w.chunks[index].frozen && !w.anyResting {
			continue
		}
		for k := range contacts {
			if c := &contacts[k]; w.flags[c.a]&asleep == 0 || c.b >= 0 && w.flags[c.b]&asleep == 0 {
				s.unsorted = append(s.unsorted, c)
			}
		}
	}
}

// awakeEnd returns a body of a row that is awake.
func (w *World) awakeEnd(c *contact) int32 {
	if w.flags[c.a]&asleep != 0 {
		return c.b
	}
	return c.a
}

// join merges the sets of a row's bodies. Each set's root is its lowest index.
func (w *World) join(c *contact) {
	switch {
	case c.b < 0:
		w.flags[c.a] |= touching
	case (w.flags[c.a]|w.flags[c.b])&asleep != 0:
		w.flags[w.awakeEnd(c)] |= touching | onSleeper
	default:
		w.flags[c.a] |= touching
		w.flags[c.b] |= touching
		a, b := w.islands.root(c.a), w.islands.root(c.b)
		w.islands.of[max(a, b)] = min(a, b)
	}
}

func (s *islands) root(i int32) int32 {
	for s.of[i] != i {
		s.of[i] = s.of[s.of[i]]
		i = s.of[i]
	}
	return i
}

// numberIslands turns parents into island numbers, and lists the bodies by island. A parent comes
// before its child, so it has its number by then.
func (w *World) numberIslands() {
	s := &w.islands
	for i, f := range w.flags {
		if f&(touching|asleep) != touching {
			continue
		}
		if parent := s.of[i]; int(parent) == i {
			s.of[i], s.list = int32(len(s.list)), append(s.list, island{})
		} else {
			s.of[i] = s.of[parent]
		}
		is := &s.list[s.of[i]]
		is.bodies.end, is.flags = is.bodies.end+1, is.flags|f
	}
	var total int32
	for k := range s.list {
		total += s.list[k].bodies.open(total)
	}
	resize(&s.bodies, int(total))
	for i, f := range w.flags {
		if f&(touching|asleep) == touching {
			s.bodies[s.list[s.of[i]].bodies.take()] = int32(i)
		}
	}
}

func (w *World) sortRows() {
	s := &w.islands
	for _, c := range s.unsorted {
		is := &s.list[s.of[w.awakeEnd(c)]]
		if is.rows.end++; c.kind == withBody {
			is.between++
		} else if c.isLink() {
			is.links++
		}
	}
	var total int32
	for k := range s.list {
		total += s.list[k].rows.open(total)
	}
	resize(&s.rows, int(total))
	for _, c := range s.unsorted {
		s.rows[s.list[s.of[w.awakeEnd(c)]].rows.take()] = c
	}
}

// open turns a span that holds a count into an empty one at first, and returns the count.
func (s *span) open(first int32) int32 {
	count := s.end
	*s = span{first, first}
	return count
}

// take lengthens a span by one place, and returns it.
func (s *span) take() int32 {
	s.end++
	return s.end - 1
}

// islandsPerPart is how many islands a thread takes at a time.
const islandsPerPart = 16

// solveIslands gives every body that has a row its path for this substep.
func (w *World) solveIslands() {
	w.inParallel((len(w.islands.list)+islandsPerPart-1)/islandsPerPart, (*World).solveSomeIslands)
}

func (w *World) solveSomeIslands(part int, by *worker) {
	s := &w.islands
	for _, is := range s.list[part*islandsPerPart : min((part+1)*islandsPerPart, len(s.list))] {
		bodies, rows := s.bodies[is.bodies.first:is.bodies.end], s.rows[is.rows.first:is.rows.end]
		by.begin(w, bodies, rows, 0)
		var group flag
		if is.between >= crowdRows || is.flags&(onSleeper|jammed) != 0 || w.closesFast(rows) {
			by.solveCrowd()
		} else if by.solvePrecisely(); len(bodies) <= maxGroup {
			group = grouped
		}
		for _, i := range bodies {
			w.flags[i] |= group
			w.invalidate(i)
		}
	}
}

// closesFast reports whether two bodies would sink into each other along their parabolas.
func (w *World) closesFast(rows []*contact) bool {
	for _, c := range rows {
		if c.kind == withBody && !c.loose {
			var e encounter
			if w.observe(&e, &c.pair, 0); e.approach()*w.pace-e.gap > crowdClosing*e.size {
				return true
			}
		}
	}
	return false
}
