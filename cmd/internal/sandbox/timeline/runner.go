package timeline

import (
	"math"
	"sync"
	"time"

	"github.com/carom-sim/carom/rigid"
)

// progressInterval is how often a run that is behind its target hands over what it has.
const progressInterval = 25 * time.Millisecond

// Moment is the world at one time, handed over to be shown.
type Moment struct {
	World  *rigid.World // the taker's own, until it takes the next
	Time   float64
	End    float64       // the latest time that the run has reached
	Note   any           // of the last action so far
	Impact *rigid.Impact // the impact at which StopAtImpact stopped the run
	Err    error         // why the run cannot go past Time
	Bytes  int           // that the keyframes take
}

// Observer follows a run. Its methods are called on the runner's goroutine, or on that of an action.
type Observer interface {
	// Observe is called after each step, in replays too, and with the world from which a replay starts.
	Observe(w *rigid.World)
	// Forget is called when the run from a time on has been replaced.
	Forget(from float64)
}

// Listener is an Observer that is also told of each impact, and of the part of a step that is taken
// on a copy to be shown. It will be told of that part's impacts again when the step is taken whole.
type Listener interface {
	Observer
	Impact(rigid.Impact)
}

// Runner moves a Timeline toward a target time on its own goroutine, so that a heavy scene slows
// simulated time and never its caller. Only Do, Log, SetLog, Wait and Close wait for a step to end.
type Runner struct {
	observer Observer
	notify   func()
	stopped  chan struct{}

	// work is held for one step at a time, and is taken before mu.
	work      sync.Mutex
	timeline  *Timeline
	end       float64
	shownTime float64
	shownAt   time.Time
	watch     impactWatch
	listener  Listener // may be nil
	filling   *rigid.World

	mu      sync.Mutex
	changed sync.Cond
	order   order
	busy    bool
	closed  bool
	ready   Moment
	fresh   bool
	lent    *rigid.World
}

// order is what the caller has asked for.
type order struct {
	target      float64
	seeking     bool    // show nothing on the way
	halt        bool    // make the present the target
	impactAfter float64 // stop at the first impact after this time
	posted      *Action
	serial      int // rises with each change
}

// Start runs world, which it takes over. It calls notify whenever there is a new Moment to Take.
func Start(world *rigid.World, memoryCap int, observer Observer, notify func()) *Runner {
	r := &Runner{
		observer: observer, notify: notify, stopped: make(chan struct{}),
		timeline: New(world, memoryCap), filling: new(rigid.World), lent: new(rigid.World),
		order: order{impactAfter: math.Inf(1)}, ready: Moment{World: new(rigid.World)},
	}
	r.changed.L = &r.mu
	observer.Observe(world)
	r.publish(Moment{})
	go r.run()
	return r
}

// Listen tells l what only a Listener hears. It should be among the runner's observers too.
func (r *Runner) Listen(l Listener) {
	r.work.Lock()
	defer r.work.Unlock()
	r.listener = l
}

func (r *Runner) ask(change func(*order)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change(&r.order)
	r.order.serial++
	r.busy = true
	r.changed.Broadcast()
}

// Seek goes to a time, earlier or later, and shows nothing on the way.
func (r *Runner) Seek(time float64) {
	r.ask(func(o *order) { o.target, o.seeking, o.halt = max(time, 0), true, false })
}

// Advance moves the target on by span, but not past limit.
func (r *Runner) Advance(span, limit float64) {
	r.ask(func(o *order) { o.target, o.halt = max(o.target, min(o.target+span, limit)), false })
}

// Halt gives up the rest of an Advance.
func (r *Runner) Halt() { r.ask(func(o *order) { o.halt = !o.seeking }) }

// StopAtImpact ends the run at its first impact after a time, once. Infinity turns that off.
func (r *Runner) StopAtImpact(after float64) { r.ask(func(o *order) { o.impactAfter = after }) }

// Post is like Do for a stream of actions of which only the last matters. It does not wait.
func (r *Runner) Post(action Action) { r.ask(func(o *order) { o.posted = &action }) }

// Target returns the time that the run is heading for, and whether it has yet to get there.
func (r *Runner) Target() (time float64, busy bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.order.target, r.busy
}

// Take returns the newest moment, if there is one that has not been taken.
func (r *Runner) Take() (Moment, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.fresh {
		return Moment{}, false
	}
	moment := r.ready
	r.fresh, r.ready, r.lent = false, Moment{World: r.lent}, moment.World
	return moment, true
}

// Wait returns when the target has been reached.
func (r *Runner) Wait() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.busy {
		r.changed.Wait()
	}
}

// Do acts on the world at the present, whatever the action's Time, and forgets what had come after.
// The result can be taken as soon as it returns.
func (r *Runner) Do(action Action) error {
	r.work.Lock()
	defer r.work.Unlock()
	var o order
	r.ask(func(asked *order) { asked.posted, o = nil, *asked })
	err := r.do(action, o)
	if err == nil {
		r.publish(Moment{Time: r.end})
	}
	return err
}

// ObserveAgain shows the observer the world from which the next step starts, for when it has come to
// watch for more since it last saw that.
func (r *Runner) ObserveAgain() {
	r.work.Lock()
	defer r.work.Unlock()
	r.observer.Observe(r.timeline.world)
}

// Log returns the actions so far.
func (r *Runner) Log() Log {
	r.work.Lock()
	defer r.work.Unlock()
	return r.timeline.Log()
}

// SetLog replaces the actions with those that Log returned, and seeks a time.
func (r *Runner) SetLog(log Log, time float64) {
	r.work.Lock()
	defer r.work.Unlock()
	if from, differs := r.timeline.SetLog(log); differs {
		r.end = min(r.end, from)
		r.observer.Forget(from)
		r.observer.Observe(r.timeline.world)
	}
	r.ask(func(o *order) { o.target, o.seeking, o.halt, o.posted = time, true, false, nil })
}

// Close ends the goroutine.
func (r *Runner) Close() {
	r.ask(func(*order) { r.closed = true })
	<-r.stopped
}
