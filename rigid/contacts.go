package rigid

import (
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// contact is a lasting contact, or a link's row. Its forces carry over as the next first guess.
type contact struct {
	pair
	face     bool // on a face of an obstacle
	gripping bool // friction is static
	loose    bool // too fast to hold: impacts keep the pair apart, and the row serves only the repair
	normal   vec
	gap      float64

	force      float64 // on a, along the normal
	friction   vec
	torque     vec     // of rolling and spin resistance
	awakeForce float64 // the force when both bodies were last awake
}

// chunk holds the contacts of chunkSize bodies. A contact belongs to its body a, which between two
// bodies is the one with the lower index.
type chunk struct {
	contacts []contact
	spare    []contact   // the next substep's are built here
	active   []activeRow // those with an awake body
	frozen   bool        // all its contacts are asleep in this substep
}

func (c *chunk) reset() { c.contacts = c.contacts[:0] }

func (w *World) contactsOf(i int32) []contact {
	s := w.owned[i]
	return w.chunks[i/chunkSize].contacts[s.first:s.end]
}

// eachContact visits the contacts between bodies that are still there.
func (w *World) eachContact(visit func(*contact)) {
	for i := range int32(len(w.flags)) {
		contacts := w.contactsOf(i)
		for k := range contacts {
			if c := &contacts[k]; c.b < 0 || w.flags[c.b]&gone == 0 {
				visit(c)
			}
		}
	}
}

// findContacts decides which pairs are in lasting contact for this substep.
func (w *World) findContacts() {
	if !w.mayHaveContacts() {
		return
	}
	if w.substeps%tightenInterval == 0 {
		w.tightenSkins()
	}
	w.findDisturbed()
	w.eachChunk((*World).findChunkContacts)
}

// findDisturbed marks the bodies that may own a contact with one that is awake, and their chunks.
func (w *World) findDisturbed() {
	resize(&w.disturbed, len(w.flags))
	for i, f := range w.flags {
		w.disturbed[i] = f&(asleep|gone) == 0
	}
	for i := int32(0); w.anyAsleep && int(i) < len(w.flags); i++ {
		if w.flags[i]&(asleep|gone) == 0 {
			for _, j := range w.neighbors.Of(i) {
				w.disturbed[j] = true
			}
		}
	}
}

// mayHaveContacts is false when nothing presses on anything, as in a gas.
func (w *World) mayHaveContacts() bool {
	return w.anyWatched || len(w.obstacles.items) > 0 && (!w.gravity.IsZero() || w.obstacleMap.curvesOrMoves)
}

func (w *World) findChunkContacts(index int, _ *worker) {
	c := &w.chunks[index]
	i, end := w.chunkRange(index)
	if c.frozen = w.anyAsleep && !slices.Contains(w.disturbed[i:end], true); c.frozen {
		return
	}
	next := c.spare[:0]
	for ; i < end; i++ {
		old, first := c.contacts[w.owned[i].first:w.owned[i].end], len(next)
		switch f := w.flags[i]; {
		case !w.disturbed[i]:
			next = append(next, old...)
		case f&asleep != 0:
			next = w.appendBodyContacts(w.appendFrozen(next, old), old, i, w.neighbors.Of(i), 0)
		default:
			if f&nearObstacle != 0 {
				next = w.appendObstacleContacts(next, old, i, 0)
			}
			if w.anyWatched {
				next = w.appendBodyContacts(next, old, i, w.neighbors.Of(i), 0)
			}
		}
		w.owned[i] = span{int32(first), int32(len(next))}
	}
	c.contacts, c.spare = next, c.contacts
}

// appendFrozen keeps a sleeper's contacts with what does not move, for when it wakes.
func (w *World) appendFrozen(next, old []contact) []contact {
	for k := range old {
		if c := &old[k]; c.b < 0 || w.flags[c.b]&asleep != 0 {
			next = append(next, *c)
		}
	}
	return next
}

// appendContinuing is the quick way for most contacts of a crowd: those between two spheres that no
// impact has disturbed, and that bore a load or are all but still.
func (w *World) appendContinuing(next, old []contact, i int32) []contact {
	own, a := w.flags[i], &w.motion[i]
	for k := range old {
		c := &old[k]
		if c.b < 0 {
			continue
		}
		other, keep := w.flags[c.b], keepGap
		if c.force == 0 {
			keep = 2 * crowdGap
		}
		if (own|other)&(hit|compound|gone) != 0 || own&other&asleep != 0 || c.force == 0 && (own&other&calm == 0 || c.loose) {
			continue
		}
		b := &w.motion[c.b]
		apart := geom.Displacement(a.position, b.position)
		distance := apart.Len()
		if gap := distance - a.radius - b.radius; gap < keep*geom.Smaller(a.radius, b.radius) && distance > 0 {
			next = append(next, *c)
			c = &next[len(next)-1]
			c.normal, c.gap = apart.Scale(1/distance), gap
		}
	}
	return next
}

// appendBodyContacts appends body i's lasting contacts with those of the others that come after it.
func (w *World) appendBodyContacts(next, old []contact, i int32, others []int32, time float64) []contact {
	own, a, from := w.flags[i], &w.motion[i], len(next)
	if !w.flying {
		next = w.appendContinuing(next, old, i)
	}
	continuing, skipped := len(next), own&asleep
	if (w.substeps+uint32(i/chunkSize))%calmInterval != 0 {
		skipped |= own & calm
	}
	for _, j := range others {
		other := w.flags[j]
		if other&(skipped|gone) != 0 || (own|other)&watched == 0 || j <= i {
			continue
		}
		b := &w.motion[j]
		apart, reach := geom.Displacement(a.position, b.position), a.radius+b.radius
		margin := keepGap*geom.Smaller(a.radius, b.radius) + w.closingBound(i, j, apart.Dot(b.velocity.Sub(a.velocity))/reach)
		if apart.Len2() > (reach+margin)*(reach+margin) || hasPartner(next[from:continuing], j) {
			continue
		}
		p := pair{kind: withBody, a: i, b: j}
		var s sides
		w.fillSides(&s, &p, time)
		for p.partA = range w.partCount(i) {
			for p.partB = range w.partCount(j) {
				next = w.appendIfLasting(next, old, &p, &s.a, &s.b, time)
			}
		}
	}
	return next
}

func hasPartner(contacts []contact, j int32) bool {
	for k := range contacts {
		if contacts[k].b == j {
			return true
		}
	}
	return false
}

// closingBound returns how far a pair that approaches at this speed may be and still count.
func (w *World) closingBound(i, j int32, approach float64) float64 {
	accel := w.gravitySize
	if (w.flags[i]|w.flags[j])&forced != 0 {
		accel = w.freeAccel(i).Len() + w.freeAccel(j).Len()
	}
	return 2 * w.pace * (max(approach, 0) + accel*w.pace)
}

// appendObstacleContacts appends body i's lasting contacts with obstacles.
func (w *World) appendObstacleContacts(next, old []contact, i int32, time float64) []contact {
	var s sides
	w.fillPose(&s.a, i, time)
	for _, f := range w.features.Of(i) {
		p := pair{kind: withObstacle, a: i, b: -1, partB: f.number, source: f.obstacle}
		w.obstacles.items[f.obstacle].fillPose(&s.b, w.time+time)
		for p.partA = range w.partCount(i) {
			next = w.appendIfLasting(next, old, &p, &s.a, &s.b, time)
		}
	}
	return next
}

func (w *World) appendIfLasting(next, old []contact, p *pair, a, b *pose, time float64) []contact {
	var t touch
	w.measure(&t, p, a, b, nil)
	before := predecessor(old, p, t.normal)
	kept := before != nil && before.force > 0 && !w.outdatedRow(p) && t.gap < keepGap*t.size
	var threshold float64
	var loose bool
	if !kept {
		pressure := w.pressureOn(p, &t, a, b, time)
		if threshold, loose = pressure.threshold, !pressure.lasts(&t, w.pace); loose && t.gap > -crowdSlop*t.size {
			return next
		}
	}
	if p.kind == withObstacle && w.obstacles.items[p.source].shape.Hidden(p.partB, t.center, t.seen, 0) {
		return next
	}
	next = append(next, contact{})
	c := &next[len(next)-1]
	if before != nil && !loose {
		*c = *before
	}
	if !kept {
		c.gripping = t.velocity.Across(t.normal).Len() <= stickingShare*threshold
	}
	c.pair, c.loose, c.face, c.normal, c.gap = *p, loose, t.seen.Face, t.normal, t.gap
	return next
}

// sameWay is the cosine above which two features of an obstacle hand a contact on.
const sameWay = 0.999

// predecessor returns the same contact from the last substep. On an obstacle that may be one on
// the next feature, so that a ball rolls from triangle to triangle with its forces.
func predecessor(old []contact, p *pair, normal vec) *contact {
	var similar *contact
	for k := range old {
		switch c := &old[k]; {
		case c.b != p.b || c.source != p.source || c.partA != p.partA:
		case c.partB == p.partB:
			return c
		case p.kind == withObstacle && c.normal.Dot(normal) > sameWay:
			similar = c
		}
	}
	return similar
}

// outdatedRow reports whether an impact has changed a pair's velocity since it was last solved.
func (w *World) outdatedRow(p *pair) bool {
	if p.kind == withObstacle {
		return w.flags[p.a]&offSupport != 0
	}
	return (w.flags[p.a]|w.flags[p.b])&hit != 0
}

// rowOf returns the contact by which the solver holds a pair for the rest of this substep, if any.
func (w *World) rowOf(p pair) *contact {
	if w.flags[p.a]&touching == 0 && (p.b < 0 || w.flags[p.b]&touching == 0) || w.outdatedRow(&p) {
		return nil
	}
	if p.kind == withBody && p.b < p.a {
		p.a, p.b, p.partA, p.partB = p.b, p.a, p.partB, p.partA
	}
	contacts := w.contactsOf(p.a)
	for k := range contacts {
		if contacts[k].pair == p && !contacts[k].loose {
			return &contacts[k]
		}
	}
	return nil
}

// pressure says how hard a pair is pressed together.
type pressure struct {
	accel float64 // along the normal

	// A pair that would touch slower than this is in lasting contact, since its bounce would be over
	// within a substep or two. With nothing pressing it is zero.
	threshold float64
	crowded   bool // the threshold comes from a load or a jam
}

func (p pressure) lasts(t *touch, h float64) bool {
	approach := t.approach()
	switch {
	case math.Abs(approach) > p.threshold:
		return false
	case t.gap < -overlapping*t.size:
		return true
	case p.threshold == 0:
		return false
	case p.crowded:
		return t.gap < crowdGap*t.size+2*h*(geom.Larger(approach, 0)+p.accel*h)
	}
	return t.gap <= 2*h*p.threshold && approach*approach+2*p.accel*t.gap <= p.threshold*p.threshold
}
