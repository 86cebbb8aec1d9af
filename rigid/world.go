package rigid

import (
	"slices"

	"github.com/carom-sim/carom/rigid/internal/ledger"
	"github.com/carom-sim/carom/rigid/internal/store"
)

// World holds bodies and all that acts on them.
type World struct {
	stages
	facts
	obstacleDefs store.Table[ObstacleDef] // beside the stages' obstacles
	zoneDefs     []ZoneDef                // beside their zones
	emitters     store.Table[emitter]
	corner       corner

	// The rest is not cloned.
	connectedAt *World
	onImpact    func(Impact)
	onCrossing  func(Crossing)
	afterStage  func(name string) // for tests
	byKind      []Forces          // for World.Forces; empty when out of date
	found       []int32
	builder     builder
	last        ledger.Energy // if known, as it is now
	known       bool
	saved       *stages  // as they were before a substep that is on trial
	host        *World   // the large world, if this is its corner
	apart       bool     // its own corner is set aside
	deferring   bool     // so it is
	waiting     []Impact // have stood, and are yet to be reported
	deferred    []Impact
}

// facts are the parts of a world that an assignment copies. Their slices never change in place.
type facts struct {
	settings  Settings
	forceFunc ForceFunc
	failure   error
	outdated  outdated
	restoring []savedContact // nil unless RestoreContacts has been called since the last substep

	settled    *settledContacts // nil unless every body sleeps
	tallyStart float64
}

// outdated says what edits have left for the next substep to bring up to date.
type outdated struct {
	bodies       bool // some are edited
	wiring       bool // which bodies have springs, links and forces
	surroundings bool // which obstacles and zones are near each body
	everything   bool // every body must wake and find its next event
}

// NewWorld returns an empty world at time 0. Here and in every Add and Set method, a bad value
// gives a *[FieldError].
func NewWorld(settings Settings) (*World, error) {
	w := new(World)
	err := w.SetSettings(settings)
	if err != nil {
		return nil, err
	}
	return w, nil
}

// ready connects the stages of a world that is new, or that has been moved by assignment. Every
// method that uses a stage calls it first.
func (w *World) ready() {
	if w.connectedAt != w {
		w.connect()
	}
}

func (w *World) connect() {
	w.stages.connect()
	w.connectedAt, w.forces.Custom, w.flight.Listener = w, nil, nil
	if w.forceFunc != nil {
		w.forces.Custom = (*hooks)(w)
	}
	if w.onImpact != nil || w.host != nil && w.host.onImpact != nil {
		w.flight.Listener = (*hooks)(w)
	}
}

// Settings returns the world's laws.
func (w *World) Settings() Settings { return w.settings.clone() }

func (s Settings) clone() Settings {
	s.Fluids, s.Pairs = slices.Clone(s.Fluids), slices.Clone(s.Pairs)
	return s
}

// SetSettings changes the world's laws from now on.
func (w *World) SetSettings(settings Settings) error {
	if err := settings.check(); err != nil {
		return err
	}
	if settings.Cell != w.settings.Cell {
		obstacles, err := w.obstaclesIn(settings.Cell)
		if err != nil {
			return err
		}
		w.beginEdit()
		w.changeCell(settings.Cell, obstacles)
	}
	w.beginEdit()
	if settings.Step != w.settings.Step {
		w.clock.Restart()
	}
	w.settings, w.clock.Step, w.clock.Pace = settings.clone(), settings.Step, settings.Step
	w.bodies.SetGravity(toVec(settings.Gravity))
	w.forces.Laws, w.sleep.Off = toLaws(&settings), settings.NoSleep
	w.pairs.Materials.SetPairs(toPairs(settings.Pairs))
	w.pace.Restart()
	w.outdated.wiring, w.outdated.everything = true, true
	w.edited()
	return nil
}

// SetThreads sets how many threads a step may use; 0 means one for each core, which is the default.
// Results do not depend on it.
func (w *World) SetThreads(n int) { w.bodies.MaxThreads = max(n, 0) }

// SetForceFunc adds a force of the caller's own to every body; nil removes it.
func (w *World) SetForceFunc(f ForceFunc) {
	w.forceFunc, w.outdated.wiring = f, true
	w.connect()
	w.edited()
}

// OnImpact sets the function that hears of each impact, in time order; nil removes it. It is called
// during the step, so it must not use the world. Clones do not inherit it.
func (w *World) OnImpact(f func(Impact)) {
	w.onImpact = f
	w.connect()
}

// OnCrossing is like [World.OnImpact], for bodies that enter zones.
func (w *World) OnCrossing(f func(Crossing)) { w.onCrossing = f }

// Time returns the simulated time.
func (w *World) Time() float64 { return w.clock.Time }

// Steps returns the number of steps taken.
func (w *World) Steps() int { return w.clock.Steps }

// Impacts returns the number of impacts so far.
func (w *World) Impacts() int { return w.flight.Impacts }

// edited forgets what was worked out from the state before an edit.
func (w *World) edited() {
	w.dissolveCorner()
	w.byKind, w.settled = w.byKind[:0], nil
	w.forces.Edited()
}
