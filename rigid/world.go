package rigid

import (
	"runtime"
	"slices"

	"github.com/carom-sim/carom/rigid/internal/calendar"
	"github.com/carom-sim/carom/rigid/internal/grid"
	"github.com/carom-sim/carom/rigid/internal/shape"
	"github.com/carom-sim/carom/rigid/internal/work"
)

// World holds bodies and all that acts on them.
type World struct {
	facts
	bodyArrays
	roster    table[int32] // each body's index, or −1 once it is removed
	grid      grid.Grid
	chunks    []chunk
	materials materials
	obstacles table[obstacle]
	springs   table[spring]
	links     table[link]
	zones     table[zone]
	emitters  table[emitter]
	crossings []Crossing // not yet reported
	pulls     []vec      // gravitation at the end of the last substep, if it is kept

	// The rest is not cloned.
	onImpact   func(Impact)
	onCrossing func(Crossing)
	scratch
}

// facts are the parts of a world that an assignment copies. Their slices never change in place.
type facts struct {
	settings    Settings
	gravity     vec
	gravitySize float64
	fluids      []fluid
	forceFunc   ForceFunc
	threads     int

	clock
	division division
	impacts  int
	failure  error

	count       int     // of bodies that are not gone
	radiusSum   float64 // over those
	unsorted    int     // moves between lists since the bodies were last put in order
	anyWatched  bool    // some body may be in lasting contact with another
	anyFresh    bool    // in this substep
	anyAsleep   bool
	anyResting  bool
	obstacleMap *obstacleMap
	nextSwitch  float64 // when an obstacle or link next starts or ends
	outdated    outdated
}

// outdated says what edits have left for the next substep to bring up to date.
type outdated struct {
	bodies       bool // some are fresh
	wiring       bool // which bodies have springs, links and forces
	surroundings bool // which obstacles and zones are near each body
	everything   bool // every body must wake and find its next event
}

// scratch is memory that substeps reuse. No result depends on what it held before.
type scratch struct {
	calendar  calendar.Calendar
	upcoming  upcoming
	islands   islands
	forces    forceState
	workers   []*worker
	team      team
	job       job
	marks     marks
	found     []int32
	nearby    []feature
	packing   []int32
	departed  []int32
	disturbed []bool // by body
	flying    bool   // the events of a substep are being run
	cluster   cluster
	reorder   reorderScratch
	byKind    []Forces // for World.Forces; empty when out of date
}

// obstacleMap finds the obstacles near a point. It never changes, so clones share it.
type obstacleMap struct {
	tree    *shape.Tree
	inTree  []int32 // the obstacle of each box in the tree
	outside []int32 // those that move or have no bounds

	curvesOrMoves bool // one is hollow and round, or driven, and so can press on a body with no gravity
}

// NewWorld returns an empty world at time 0. Here and in every Add and Set method, a bad value
// gives a *[FieldError].
func NewWorld(settings Settings) (*World, error) {
	w := new(World)
	if err := w.SetSettings(settings); err != nil {
		return nil, err
	}
	return w, nil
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
	if settings.Step != w.settings.Step {
		w.clock.restart()
	}
	w.settings, w.gravity, w.fluids = settings.clone(), toVec(settings.Gravity), layer(settings.Fluids)
	w.gravitySize = w.gravity.Len()
	w.materials.setPairs(w.settings.Pairs)
	w.division, w.pace = division{}, settings.Step
	w.outdated.wiring, w.outdated.everything = true, true
	w.edited()
	return nil
}

// SetThreads sets how many threads a step may use; 0 means one for each core, which is the default.
// Results do not depend on it.
func (w *World) SetThreads(n int) { w.threads = max(n, 0) }

func (w *World) threadCount() int {
	if w.threads == 0 {
		return min(runtime.GOMAXPROCS(0), work.MaxThreads)
	}
	return min(w.threads, work.MaxThreads)
}

// SetForceFunc adds a force of the caller's own to every body; nil removes it.
func (w *World) SetForceFunc(f ForceFunc) {
	w.forceFunc, w.outdated.wiring = f, true
	w.edited()
}

// OnImpact sets the function that hears of each impact, in time order; nil removes it. It is called
// during the step, so it must not use the world. Clones do not inherit it.
func (w *World) OnImpact(f func(Impact)) { w.onImpact = f }

// OnCrossing is like [World.OnImpact], for bodies that enter zones.
func (w *World) OnCrossing(f func(Crossing)) { w.onCrossing = f }

// Time returns the simulated time.
func (w *World) Time() float64 { return w.time }

// Steps returns the number of steps taken.
func (w *World) Steps() int { return w.steps }

// Impacts returns the number of impacts so far.
func (w *World) Impacts() int { return w.impacts }

// edited forgets what was worked out from the state before an edit.
func (w *World) edited() { w.byKind, w.pulls = w.byKind[:0], w.pulls[:0] }
