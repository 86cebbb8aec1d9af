package rigid

// predictEvents finds the next event of each body whose path is new, and puts all that fall in this
// substep in the calendar. Other bodies keep the predictions that they have.
func (w *World) predictEvents() {
	if w.anyWatched || len(w.islands.list) > 0 {
		for i, f := range w.flags {
			if w.flags[i] = f &^ (hit | offSupport); f&jammed != 0 {
				if w.invalidate(int32(i)); !w.crushed(int32(i)) {
					w.flags[i] &^= jammed
				}
			}
		}
	}
	w.eachChunk((*World).predictChunk)

	w.found = w.found[:0]
	for i, due := range w.due {
		if w.flags[i] &^= stale | hit | offSupport; due < w.span {
			w.found = append(w.found, int32(i))
		}
	}
	w.calendar.Reset(w.span, len(w.found))
	for _, i := range w.found {
		w.calendar.Add(w.due[i], i)
	}
}

func (w *World) predictChunk(chunk int, _ *worker) {
	for i, end := w.chunkRange(chunk); i < end; i++ {
		if w.flags[i]&(stale|gone) == stale {
			w.predict(i, 0, true)
		}
	}
}

// schedule predicts the next event of body i during the flight.
func (w *World) schedule(i int32, now float64) {
	if w.flags[i]&gone != 0 {
		return
	}
	if w.predict(i, now, false); w.due[i] < w.span {
		w.calendar.Add(w.due[i], i)
	}
}

// runEvents handles the events of this substep in time order. A body moves only at its own events.
func (w *World) runEvents() {
	w.startPrefetching()
	for w.flying = true; ; {
		next, any := w.calendar.Next()
		if !any {
			w.flying = false
			return
		}
		i, now := next.Body, next.Time
		if w.prefetchUpTo(now); w.due[i] != now { // it has been predicted again since
			continue
		}
		e := w.event[i]
		if w.moveTo(i, now); w.flags[i]&gone != 0 {
			continue
		}
		switch e.kind {
		case hitBody:
			if w.version[e.other] == e.version {
				if w.moveTo(e.other, now); w.flags[e.other]&gone == 0 {
					w.collide(&pair{kind: withBody, a: i, b: e.other, partA: e.partA, partB: e.partB}, now)
					continue
				}
			}
		case hitObstacle:
			w.collide(&pair{kind: withObstacle, a: i, b: -1, partA: e.partA, partB: e.partB, source: e.other}, now)
			continue
		case leaveFace:
			w.strain(i, minStrain/4, 1, 0, now)
			w.replan(i, now)
			continue
		case leaveHome:
			if w.rehome(i, now); w.flags[i]&(nearDriven|asleep) == nearDriven|asleep {
				w.wakeInFlight(i, now)
				w.replan(i, now)
				continue
			}
		}
		w.schedule(i, now)
	}
}

// moveTo moves body i's centre along its path, up to a time in this substep.
func (w *World) moveTo(i int32, time float64) {
	if w.flags[i]&nearZone != 0 {
		w.crossZones(i, time)
	}
	w.motion[i].advance(w.accelOf(i), time)
}

func (m *motion) advance(accel vec, time float64) {
	m.position, m.velocity, m.time = m.positionAt(accel, time), m.velocity.AddScaled(accel, time-m.time), time
}

func (m *motion) positionAt(accel vec, time float64) vec {
	dt := time - m.time
	return m.position.AddScaled(m.velocity.AddScaled(accel, dt/2), dt)
}

// finishFlight moves every body to the end of the substep, from which times then count.
func (w *World) finishFlight() {
	if len(w.zones.items) > 0 {
		for i, f := range w.flags {
			if f&(nearZone|asleep) == nearZone {
				w.crossZones(int32(i), w.span)
			}
		}
	}
	w.eachChunk((*World).finishChunk)
	first := int32(0)
	for _, by := range w.workers {
		if by.diverged != 0 && (first == 0 || by.diverged < first) {
			first = by.diverged
		}
		by.diverged = 0
	}
	if first != 0 {
		w.diverge(first - 1)
	}
}

func (w *World) finishChunk(chunk int, by *worker) {
	span, gravity := w.span, w.gravity
	for i, end := w.chunkRange(chunk); i < end; i++ {
		m, f := &w.motion[i], w.flags[i]
		w.due[i] -= span
		if f&(unsteady|asleep|gone) == 0 {
			m.advance(gravity, span)
		} else if f&(asleep|gone) == 0 {
			m.advance(w.accelOf(i), span)
		}
		if m.time = 0; f&(spinning|steered) != 0 {
			w.turnTo(i, span)
			w.spin[i].time = 0
		}
		if f&(asleep|gone) != 0 || f&unsteady == 0 {
			continue
		}
		m.velocity, w.spin[i].momentum = flush(m.velocity.Sub(w.driftOf(i))), flush(w.spin[i].momentum)
		w.flags[i] &^= steered | drifting
		w.invalidate(i)
		if !(inRange(m.velocity) && inRange(m.position)) && (by.diverged == 0 || i < by.diverged) {
			by.diverged = i + 1
		}
	}
}
