package rigid

// islands are the groups of awake bodies that contacts and links join. Each is solved by itself.
type islands struct {
	list   []island
	bodies []int32    // island by island
	rows   []*contact // island by island; valid until the flight begins
	ends   []rowEnds  // of each of rows
	of     []int32    // each touching body's island; while they are being found, its parent
	slot   []int32    // each body's place in the solver of its island

	unsorted []activeRow
}

// rowEnds are the awake bodies of a row. Where it has only one, both are that one.
type rowEnds struct{ a, b int32 }

// activeRow is all that sorting needs to know of a row, so that it need not read the contact.
type activeRow struct {
	contact *contact
	rowEnds
	kind pairKind
}

func (s *islands) bodiesOf(is *island) []int32  { return s.bodies[is.bodies.first:is.bodies.end] }
func (s *islands) rowsOf(is *island) []*contact { return s.rows[is.rows.first:is.rows.end] }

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
	for k := range s.unsorted {
		w.join(&s.unsorted[k])
	}
	w.numberIslands()
	w.sortRows()
}

// gatherRows lists the links, and the contacts that have an awake body.
func (w *World) gatherRows() {
	s := &w.islands
	for k := range w.links.items {
		if l := &w.links.items[k]; l.active {
			s.unsorted = w.appendIfAwake(s.unsorted, &l.row)
		}
	}
	if w.anyResting {
		w.eachContact(w.wakeIfResting)
	}
	w.eachChunk((*World).gatherChunkRows)
	for index := range w.chunks {
		s.unsorted = append(s.unsorted, w.chunks[index].active...)
	}
}

func (w *World) gatherChunkRows(index int, _ *worker) {
	c := &w.chunks[index]
	if c.active = c.active[:0]; c.frozen && !w.anyResting {
		return
	}
	for k := range c.contacts {
		c.active = w.appendIfAwake(c.active, &c.contacts[k])
	}
}

func (w *World) appendIfAwake(rows []activeRow, c *contact) []activeRow {
	a, b := c.a, c.b
	if b < 0 || w.flags[b]&asleep != 0 {
		b = a
	}
	if w.flags[a]&asleep != 0 {
		if a == b {
			return rows
		}
		a = b
	}
	return append(rows, activeRow{c, rowEnds{a, b}, c.kind})
}

// awakeEnd returns a body of a row that is awake.
func (w *World) awakeEnd(c *contact) int32 {
	if w.flags[c.a]&asleep != 0 {
		return c.b
	}
	return c.a
}

// join merges the sets of a row's bodies. Each set's root is its lowest index.
func (w *World) join(r *activeRow) {
	w.flags[r.a] |= touching
	if r.a != r.b {
		w.flags[r.b] |= touching
		a, b := w.islands.root(r.a), w.islands.root(r.b)
		w.islands.of[max(a, b)] = min(a, b)
	} else if r.kind == withBody {
		w.flags[r.a] |= onSleeper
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
			bodies := &s.list[s.of[i]].bodies
			s.bodies[bodies.take()] = int32(i)
			s.slot[i] = bodies.end - bodies.first
		}
	}
}

func (w *World) sortRows() {
	s := &w.islands
	for k := range s.unsorted {
		r := &s.unsorted[k]
		is := &s.list[s.of[r.a]]
		if is.rows.end++; r.kind == withBody {
			is.between++
		} else if r.kind != withObstacle {
			is.links++
		}
	}
	var total int32
	for k := range s.list {
		total += s.list[k].rows.open(total)
	}
	resize(&s.rows, int(total))
	resize(&s.ends, int(total))
	for k := range s.unsorted {
		r := &s.unsorted[k]
		place := s.list[s.of[r.a]].rows.take()
		s.rows[place], s.ends[place] = r.contact, r.rowEnds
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
	s := &w.islands
	w.inParallel((len(s.list)+islandsPerPart-1)/islandsPerPart, (*World).solveSmallIslands)
	for k := range s.list {
		if is := &s.list[k]; is.shared() {
			by, c := w.serial(), w.team.divide(w, is)
			by.substeps = max(by.substeps, c.solve(w, s.bodiesOf(is)))
			for _, part := range c.parts {
				by.stirred, part.stirred = append(by.stirred, part.stirred...), part.stirred[:0]
			}
		}
	}
}

func (is *island) crowded() bool { return is.between >= crowdRows || is.flags&(onSleeper|jammed) != 0 }

// shared reports whether an island is a crowd large enough for several threads.
func (is *island) shared() bool { return is.bodies.end-is.bodies.first >= minParallel && is.crowded() }

func (w *World) solveSmallIslands(part int, by *worker) {
	s := &w.islands
	for k := part * islandsPerPart; k < min((part+1)*islandsPerPart, len(s.list)); k++ {
		is := &s.list[k]
		if is.shared() {
			continue
		}
		bodies, rows := s.bodiesOf(is), s.rowsOf(is)
		if by.begin(w, bodies, rows, 0); is.crowded() || w.closesFast(rows) {
			by.substeps = max(by.substeps, by.alone().solve(w, bodies))
			continue
		}
		by.solvePrecisely()
		for _, i := range bodies {
			if w.invalidate(i); len(bodies) <= maxGroup || len(bodies) <= min(2*int(is.links), maxLinkage) {
				w.flags[i] |= grouped
			}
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
