package body

import "github.com/carom-sim/carom/rigid/internal/store"

// These are the only ways in which a state changes, grouped by the stage that calls them.

// Edits.

// Define gives body i a new build and motion. It keeps its handle and its ties.
func (b *Set) Define(i int32, build *Build, material int32, p *Pose) {
	b.states[i] = b.states[i]&(Sprung|Linked|Anchored) | build.facts | Edited | Hit | OffSupport
	b.Label[i].Form, b.Label[i].Mass = build.Form, build.Mass
	b.AnySolid = b.AnySolid || build.facts.Any(Solid)
	b.RadiusSum -= b.Motion[i].Radius
	b.RadiusSum += build.Radius
	b.Motion[i] = Motion{Position: p.Position, Velocity: p.Velocity, Radius: build.Radius}
	b.Inertial[i] = Inertial{InvMass: 1 / build.Mass, InvInertia: build.invInertia, Material: material}
	b.Version[i]++
	b.Spin[i] = Spin{Orientation: p.Orientation, Momentum: b.AngularMomentum(i, p.Orientation, p.Spin)}
	if !b.Spin[i].Momentum.IsZero() {
		b.states[i] |= Spinning
	}
}

// Strike gives body i an impulse at an arm, between substeps.
func (b *Set) Strike(i int32, impulse, arm vec) {
	b.Motion[i].Velocity = b.Motion[i].Velocity.AddScaled(impulse, b.Inertial[i].InvMass)
	b.AddSpin(i, arm.Cross(impulse), 0)
	b.Wake(i)
	b.states[i] = b.states[i]&^Calm | Edited | Hit | OffSupport
}

// MarkEdited has body i treated as newly placed, since what is round it has changed.
func (b *Set) MarkEdited(i int32) {
	b.states[i] |= Edited
	b.AnyWatched = true
}

// Remove takes body i out of play. It keeps its label until it is buried.
func (b *Set) Remove(i int32) {
	b.states[i] |= Gone | Stale
	b.Version[i]++
}

// Bury leaves nothing of a removed body but its place in the arrays.
func (b *Set) Bury(i int32) {
	k, _ := b.Roster.Find(b.Label[i].ID)
	b.Roster.Items[k] = -1
	b.states[i], b.Label[i] = Gone, Label{}
	b.Count, b.RadiusSum = b.Count-1, b.RadiusSum-b.Motion[i].Radius
}

// SetAside makes body i seem buried, while another set has it.
func (b *Set) SetAside(i int32) {
	b.states[i] = Gone
	b.Version[i]++
}

// TakeBack makes body i what body k of that set is.
func (b *Set) TakeBack(i int32, from *Set, k int32) {
	b.states[i], b.Motion[i], b.Spin[i] = from.states[k], from.Motion[k], from.Spin[k]
	b.Inertial[i], b.Path[i] = from.Inertial[k], from.Path[k]
	b.Invalidate(i)
}

// Untie forgets body i's springs, links and forces, so that they can be marked afresh.
func (b *Set) Untie(i int32) {
	if b.Is(i, Sprung|Linked|Forced) {
		b.states[i] &^= Sprung | Linked | Anchored | Forced
		b.Wake(i)
	}
}

// TieSpring notes a spring at an anchor of body i.
func (b *Set) TieSpring(i int32, anchor vec) { b.tie(i, Sprung, anchor) }

// TieLink notes a rod or a rope at an anchor of body i.
func (b *Set) TieLink(i int32, anchor vec) { b.tie(i, Linked, anchor) }

// TieJoint notes a joint on body i.
func (b *Set) TieJoint(i int32) { b.tie(i, Linked|Anchored, vec{}) }

func (b *Set) tie(i int32, kind State, anchor vec) {
	if !anchor.IsZero() {
		kind |= Anchored
	}
	b.states[i] |= kind
	b.Wake(i)
}

// Force hands body i to the integrator.
func (b *Set) Force(i int32) {
	b.states[i] |= Forced
	b.AnyWatched = true
	b.Wake(i)
}

// Verlet lists.

// Surround says which of NearObstacle, NearDriven and NearZone hold for body i.
func (b *Set) Surround(i int32, near State) {
	const all = NearObstacle | NearDriven | NearZone
	b.states[i] = b.states[i]&^all | near&all
}

// Paths.

// Invalidate notes that body i's path has changed outside its flight.
func (b *Set) Invalidate(i int32) {
	b.states[i] |= Stale
	b.Version[i]++
}

// Steer returns body i's path, which starts as its free flight.
func (b *Set) Steer(i int32) *Path {
	p := &b.Path[i]
	if b.states[i]&Steered == 0 {
		b.states[i] |= Steered
		p.Accel, p.ContactTorque, p.Drift, p.DriftSpin = b.Gravity, vec{}, vec{}, vec{}
	}
	return p
}

// StartSpinning notes that body i may turn from now on.
func (b *Set) StartSpinning(i int32, now float64) {
	if b.states[i]&Spinning == 0 && b.Inertial[i].InvInertia != 0 {
		b.states[i] |= Spinning
		b.Spin[i].Time = now
	}
}

// AddSpin gives body i an angular impulse, at a time in this substep.
func (b *Set) AddSpin(i int32, impulse vec, time float64) {
	if b.Inertial[i].InvInertia != 0 && !impulse.IsZero() {
		b.TurnTo(i, time)
		b.Spin[i].Momentum = b.Spin[i].Momentum.Add(impulse)
		b.states[i] |= Spinning
	}
}

// Solves.

// ForgetSolves clears, for every body that is awake, what the last substep's solve found.
func (b *Set) ForgetSolves() {
	for i, s := range b.states {
		if s&Asleep == 0 {
			b.states[i] = s &^ (Touching | Held | Coupled | OnSleeper | Grouped | Straight | Calm | Edited)
		}
	}
}

// Touch notes that body i is in a row.
func (b *Set) Touch(i int32) { b.states[i] |= Touching }

// LeanOnSleeper notes that a row joins body i to a sleeper.
func (b *Set) LeanOnSleeper(i int32) { b.states[i] |= OnSleeper }

// Bear says which of Held and Coupled hold for body i.
func (b *Set) Bear(i int32, load State) {
	b.states[i] = b.states[i]&^(Held|Coupled) | load&(Held|Coupled)
}

// Reload is Touch and Bear for rows that were restored, which count as solved since body i was placed.
func (b *Set) Reload(i int32, load State) {
	b.states[i] = b.states[i]&^(Hit|OffSupport) | Touching
	b.Bear(i, load)
	b.AnyWatched = true
}

// Group has body i's island solved again after each impact.
func (b *Set) Group(i int32) { b.states[i] |= Grouped }

// FlyStraight has a steered body fly with no acceleration.
func (b *Set) FlyStraight(i int32) { b.states[i] |= Straight }

// CalmDown notes that body i is too slow for an impact with another calm body.
func (b *Set) CalmDown(i int32) { b.states[i] |= Calm }

// AddDrift adds to the drift of body i's path, and so to its velocity.
func (b *Set) AddDrift(i int32, drift, spin vec, now float64) {
	p := b.Steer(i)
	p.Drift, p.DriftSpin = p.Drift.Add(drift), p.DriftSpin.Add(spin)
	b.Motion[i].Velocity = b.Motion[i].Velocity.Add(drift)
	b.states[i] |= Drifting
	if !spin.IsZero() {
		b.StartSpinning(i, now)
	}
}

// MakeRoomForPlots lets every body have one. They last only for a substep, and are not copied.
func (b *Set) MakeRoomForPlots() { store.Resize(&b.plots, len(b.states)) }

// Plot gives a steered body its plot, to be filled in.
func (b *Set) Plot(i int32) *Plot {
	b.states[i] |= Plotted
	return &b.plots[i]
}

// The flight.

// ForgetImpacts notes that body i's rows have been found and solved since its last impact.
func (b *Set) ForgetImpacts(i int32) { b.states[i] &^= Hit | OffSupport }

// AwaitPrediction notes that body i is about to find its next event, during the flight.
func (b *Set) AwaitPrediction(i int32) { b.states[i] |= Stale }

// Predicted notes that it has.
func (b *Set) Predicted(i int32) { b.states[i] &^= Stale }

// AllPredicted notes that every body knows its next event.
func (b *Set) AllPredicted() {
	for i := range b.states {
		b.states[i] &^= Stale | Hit | OffSupport
	}
}

// Collide notes that an impact is about to change body i's velocity.
func (b *Set) Collide(i int32) {
	b.states[i] = b.states[i]&^Calm | Hit | OffSupport
	b.Version[i]++
}

// Jam notes that body i has spent its budget of impacts.
func (b *Set) Jam(i int32) { b.states[i] |= Jammed }

// Unjam lets body i have impacts again.
func (b *Set) Unjam(i int32) { b.states[i] &^= Jammed }

// Release takes from a steered body all that its rows and the repair added to the parabola of gravity.
func (b *Set) Release(i int32) {
	p := &b.Path[i]
	b.Motion[i].Velocity = b.Motion[i].Velocity.Sub(p.Drift)
	b.states[i] &^= Drifting | Plotted
	p.Accel, p.ContactTorque, p.Drift, p.DriftSpin = b.Gravity, vec{}, vec{}, vec{}
}

// Replan notes that body i's contacts have been found again after an impact, and are yet to be solved.
// Those with other bodies are, only if it is grouped.
func (b *Set) Replan(i int32) {
	if b.Is(i, Grouped) {
		b.states[i] &^= Hit
	}
	b.states[i] &^= OffSupport | Held | Coupled
	b.Version[i]++
}

// EndPath ends the flight of an unsteady body, which has been moved to the end of the substep.
func (b *Set) EndPath(i int32) {
	m := &b.Motion[i]
	m.Velocity, b.Spin[i].Momentum = m.Velocity.Sub(b.DriftOf(i)).Flush(), b.Spin[i].Momentum.Flush()
	b.states[i] &^= Steered | Drifting | Plotted
	b.Invalidate(i)
}

// Sleep.

// Sleep stops body i. One that is not straight is on its own, and rests.
func (b *Set) Sleep(i int32) {
	state := Asleep | Calm
	if !b.Is(i, Straight) {
		state = Asleep | Resting
	}
	b.states[i] = b.states[i]&^(Spinning|Straight|Grouped|OnSleeper|Calm) | state
	b.Motion[i].Velocity, b.Spin[i].Momentum = vec{}, vec{}
	b.Invalidate(i)
}

// SleepOn has a body that was placed at rest sleep as one of a crowd.
func (b *Set) SleepOn(i int32) {
	b.states[i] = b.states[i]&^Edited | Straight
	b.Sleep(i)
	b.AnyAsleep = true
}

// Wake wakes body i between substeps, and has it find its next event.
func (b *Set) Wake(i int32) {
	if b.Is(i, Asleep) {
		b.states[i] &^= Asleep | Resting | Calm
		b.AnyWatched = true
	}
	b.Invalidate(i)
}

// WakeInFlight wakes body i with the supports that it has, which cancel its weight.
func (b *Set) WakeInFlight(i int32, now float64) {
	if !b.Is(i, Resting) {
		b.states[i] |= Straight
	}
	b.states[i] &^= Asleep | Resting | Calm
	b.Steer(i).Accel = vec{}
	b.Motion[i].Time, b.Spin[i].Time = now, now
	b.Version[i]++
}
