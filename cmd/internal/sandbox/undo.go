package sandbox

import (
	"bytes"
	"fmt"

	"github.com/carom-sim/carom/cmd/internal/sandbox/timeline"
	"github.com/carom-sim/carom/scenes"
)

// maxUndo bounds the memory of old documents.
const maxUndo = 200

// snapshot is all that it takes to have a moment again. Its parts never change.
type snapshot struct {
	document *scenes.Document
	log      timeline.Log
	time     float64
}

type undoHistory struct {
	past, future []snapshot
	grouping     bool  // changes are part of one drag
	grouped      bool  // the drag has had its first change
	dragging     bool  // a value that the scene refuses is passed over
	refused      error // why the last one was
}

// BeginGroup makes the changes until EndGroup undo as one.
func (s *Sandbox) BeginGroup() { s.history.grouping, s.history.grouped = true, false }

// BeginDrag is like BeginGroup, for a number that is dragged. It stops at the last value that works.
func (s *Sandbox) BeginDrag() {
	s.BeginGroup()
	s.history.dragging = true
}

// EndGroup ends what BeginGroup or BeginDrag began.
func (s *Sandbox) EndGroup() {
	if s.history.refused != nil {
		s.Tell(fmt.Sprintf("That is as far as it goes: %v.", s.history.refused))
	}
	s.history.dragging, s.history.refused = false, nil
	s.history.grouping, s.history.grouped = false, false
	s.keepDraft()
}

// CanUndo reports whether there is a change to undo.
func (s *Sandbox) CanUndo() bool { return len(s.history.past) > 0 }

// CanRedo reports whether there is an undone change to do again.
func (s *Sandbox) CanRedo() bool { return len(s.history.future) > 0 }

// Undo takes back the last change, and pauses at the time when it was made.
func (s *Sandbox) Undo() { s.travel(&s.history.past, &s.history.future) }

// Redo takes back the last Undo.
func (s *Sandbox) Redo() { s.travel(&s.history.future, &s.history.past) }

func (s *Sandbox) snapshot() snapshot {
	time := s.Time()
	if !s.playing {
		time, _ = s.runner.Target()
	}
	return snapshot{s.document, s.runner.Log(), time}
}

// remember notes the state from before a change.
func (s *Sandbox) remember(before snapshot) {
	h := &s.history
	if !h.grouped {
		h.past = append(h.past[max(len(h.past)+1-maxUndo, 0):], before)
	}
	h.future, h.grouped = nil, h.grouping
	s.keepDraft()
}

func (s *Sandbox) travel(from, to *[]snapshot) {
	s.Cancel()
	if len(*from) == 0 {
		return
	}
	s.Pause()
	now, last := s.snapshot(), len(*from)-1
	if !s.Fail(s.restore((*from)[last])) {
		*from, *to = (*from)[:last], append(*to, now)
	}
	s.keepDraft()
}

func (s *Sandbox) restore(old snapshot) (err error) {
	if old.document.Path() != s.Path() {
		old.document, err = old.document.MoveTo(s.Path())
		if err != nil {
			return err
		}
	}
	if !bytes.Equal(old.document.Bytes(), s.document.Bytes()) {
		if err := s.keepingSelection(func() error { return s.load(old.document) }); err != nil {
			return err
		}
		s.counts.Edited++
	}
	s.runner.SetLog(old.log, old.time)
	s.seeking = true
	return nil
}
