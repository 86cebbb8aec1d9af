package rigid

// canReplan reports whether body i's contacts are solved again after an impact: it is in a small
// island, or nothing ties it to another body.
func (w *World) canReplan(i int32) bool {
	f := w.flags[i]
	return f&grouped != 0 || f&(straight|coupled|linked|asleep) == 0
}

// groupOf returns the bodies that are solved together with body i, using spare for one alone.
func (w *World) groupOf(i int32, spare *[1]int32) []int32 {
	if w.flags[i]&grouped == 0 {
		spare[0] = i
		return spare[:]
	}
	return w.islands.bodiesOf(&w.islands.list[w.islands.of[i]])
}

// linksOf returns the rows of the links in body i's group. They come first in an island.
func (w *World) linksOf(i int32) []*contact {
	if w.flags[i]&grouped == 0 {
		return nil
	}
	is := &w.islands.list[w.islands.of[i]]
	return w.islands.rows[is.rows.first : is.rows.first+is.links]
}

// replan finds and solves the lasting contacts of body i's group again, for the rest of the
// substep, and predicts its events. Without this a ball would keep the friction that it had before
// an impact, or be held up by a floor that it has left.
func (w *World) replan(i int32, now float64) {
	if !w.canReplan(i) || w.flags[i]&(grouped|held) == 0 && (w.flags[i]&nearObstacle == 0 || !w.mayHaveContacts()) {
		w.schedule(i, now)
		return
	}
	bodies := w.groupOf(i, &w.cluster.alone)
	for _, j := range bodies {
		w.moveTo(j, now)
		w.release(j, now)
	}
	rows := append(w.cluster.rows[:0], w.linksOf(i)...)
	for _, j := range bodies {
		w.refindContacts(j, bodies, now)
	}
	for _, j := range bodies {
		for k, contacts := 0, w.contactsOf(j); k < len(contacts); k++ {
			c := &contacts[k]
			if w.jamsOf(j) > 1 { // a wedged body's last forces balance only with the very same contacts
				c.forget()
			}
			rows = append(rows, c)
		}
	}
	w.cluster.rows = rows

	solved := offSupport
	if w.flags[i]&grouped != 0 {
		solved |= hit
	}
	for _, j := range bodies {
		w.flags[j] &^= solved | held | coupled
		w.version[j]++
		if len(rows) > 0 {
			w.flags[j] |= touching
		}
	}
	if len(rows) > 0 {
		resize(&w.islands.slot, len(w.flags))
		s := w.serial()
		s.begin(w, bodies, rows, now)
		s.solvePrecisely()
	}
	for _, j := range bodies {
		w.schedule(j, now)
	}
}

// release puts body i back on the path that forces alone give it.
func (w *World) release(i int32, now float64) {
	w.turnTo(i, now)
	if w.flags[i]&steered == 0 {
		return
	}
	p := &w.path[i]
	w.motion[i].velocity = w.motion[i].velocity.Sub(p.drift)
	w.flags[i] &^= drifting
	p.accel, p.grip, p.drift, p.driftSpin = w.gravity, vec{}, vec{}, vec{}
	if w.flags[i]&forced != 0 {
		w.payKick(i, now)
		p.accel = w.driveOf(i).accel
	}
}

// refindContacts replaces body i's contacts with those that it has now, within its group.
func (w *World) refindContacts(i int32, group []int32, now float64) {
	c := &w.chunks[i/chunkSize]
	old, first := w.contactsOf(i), int32(len(c.contacts))
	if w.flags[i]&gone == 0 {
		c.contacts = w.appendObstacleContacts(c.contacts, old, i, now)
		c.contacts = w.appendBodyContacts(c.contacts, old, i, group, now)
	}
	if found := c.contacts[first:]; len(found) <= len(old) { // keeps a long run of impacts from filling the chunk
		first = w.owned[i].first
		copy(c.contacts[first:], found)
		c.contacts = c.contacts[:len(c.contacts)-len(found)]
		w.owned[i] = span{first, first + int32(len(found))}
		return
	}
	w.owned[i] = span{first, int32(len(c.contacts))}
}
