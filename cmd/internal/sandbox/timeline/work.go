package timeline

import (
	"math"
	"time"

	"github.com/carom-sim/carom/rigid"
)

// run is the Runner's goroutine. It sleeps while the target is reached.
func (r *Runner) run() {
	defer close(r.stopped)
	for r.awaitWork() {
		r.work.Lock()
		r.proceed(r.takeOrder())
		r.work.Unlock()
	}
}

func (r *Runner) awaitWork() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for !r.busy && !r.closed {
		r.changed.Wait()
	}
	return !r.closed
}

func (r *Runner) takeOrder() order {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.order.halt {
		r.order.target, r.order.halt = min(r.order.target, r.present()), false
	}
	o := r.order
	r.order.posted = nil
	return o
}

// present is the latest time that has been simulated or shown.
func (r *Runner) present() float64 { return max(r.timeline.world.Time(), r.shownTime) }

// proceed does one piece of the work that o asks for.
func (r *Runner) proceed(o order) {
	if o.posted != nil {
		// A posted action that fails, as on a body that a zone has removed, just has no effect.
		_ = r.do(*o.posted, o)
		return
	}
	r.watch = impactWatch{after: o.impactAfter, listener: r.listener}
	r.watch.listen(r.timeline.world)
	before := r.timeline.world.Time()
	more, err := r.timeline.Toward(o.target)
	if err != nil {
		r.stop(before, Moment{Err: err})
		return
	}
	if more {
		r.observer.Observe(r.timeline.world)
	} else {
		r.watch.listen(r.filling)
		err = r.timeline.Sample(o.target, r.filling)
		if err == nil && r.listener != nil {
			r.listener.Observe(r.filling)
		}
	}
	switch now := r.timeline.world.Time(); {
	case err != nil:
		r.stop(now, Moment{Err: err})
	case r.watch.first != nil:
		r.stop(r.watch.first.Time, Moment{Impact: r.watch.first})
	case !more:
		r.handOver(Moment{Time: o.target})
		r.finish(o)
	case !o.seeking && now > r.shownTime && time.Since(r.shownAt) > progressInterval:
		r.publish(Moment{Time: now})
	}
}

// finish lets the goroutine sleep, unless more has been asked for since o.
func (r *Runner) finish(o order) {
	r.mu.Lock()
	if r.order.serial == o.serial {
		r.busy, r.order.seeking = false, false
		r.changed.Broadcast()
	} else if r.order.target >= o.target {
		r.order.seeking = false
	}
	r.mu.Unlock()
	r.notify()
}

// stop ends the run at a time short of its target, for the reason in moment.
func (r *Runner) stop(at float64, moment Moment) {
	r.watch = impactWatch{after: math.Inf(1)}
	if err := r.timeline.Reach(at); err != nil {
		moment.Err, at = err, r.timeline.world.Time()
	}
	moment.Time = at
	r.publish(moment)
	r.mu.Lock()
	r.order = order{target: at, impactAfter: math.Inf(1), serial: r.order.serial + 1}
	r.busy = false
	r.changed.Broadcast()
	r.mu.Unlock()
	r.notify()
}

func (r *Runner) do(action Action, o order) error {
	action.Time = r.present()
	if o.seeking {
		action.Time = o.target
	}
	if err := r.timeline.Do(action); err != nil {
		return err
	}
	r.end, r.shownTime = action.Time, action.Time
	r.observer.Forget(action.Time)
	r.observer.Observe(r.timeline.world)
	r.ask(func(o *order) { o.target = max(o.target, action.Time) })
	return nil
}

// publish samples the world at the moment's time, and hands it over.
func (r *Runner) publish(moment Moment) {
	if err := r.timeline.Sample(moment.Time, r.filling); err != nil {
		r.filling.CopyFrom(r.timeline.world)
		moment.Err = err
	}
	r.handOver(moment)
	r.notify()
}

// handOver swaps the world just filled with the one that was waiting to be taken.
func (r *Runner) handOver(moment Moment) {
	r.shownTime, r.shownAt, r.end = moment.Time, time.Now(), max(r.end, moment.Time)
	r.filling.OnImpact(nil)
	moment.World, moment.End, moment.Note, moment.Bytes = r.filling, r.end, r.timeline.note(), r.timeline.Bytes()
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.fresh && moment.Err == nil && moment.Impact == nil {
		// A reason to stop must be heard even when its moment is never taken.
		moment.Err, moment.Impact = r.ready.Err, r.ready.Impact
	}
	r.filling, r.ready, r.fresh = r.ready.World, moment, true
}

// impactWatch catches the first impact after a time, and passes them all to a listener.
type impactWatch struct {
	after    float64
	first    *rigid.Impact
	listener Listener
}

func (w *impactWatch) listen(world *rigid.World) {
	if math.IsInf(w.after, 1) && w.listener == nil {
		world.OnImpact(nil)
		return
	}
	world.OnImpact(func(impact rigid.Impact) {
		if w.first == nil && impact.Time > w.after {
			w.first = new(impact)
		}
		if w.listener != nil {
			w.listener.Impact(impact)
		}
	})
}
