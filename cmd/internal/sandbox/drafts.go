package sandbox

import (
	"fmt"
	"path/filepath"

	"github.com/carom-sim/carom/cmd/internal/sandbox/desk"
	"github.com/carom-sim/carom/scenes"
)

// keepDraft brings the draft on disk, which outlives a crash, up to date with the unsaved edits.
// It waits for the end of a drag, which makes an edit in every frame.
func (s *Sandbox) keepDraft() {
	switch {
	case s.config.Desk == nil || s.history.grouping:
	case !s.Unsaved() && s.file.drafted != nil:
		s.config.Desk.DropDraft()
		s.file.drafted = nil
	case s.Unsaved() && s.file.drafted != s.document:
		s.file.drafted = s.document
		if err := s.config.Desk.KeepDraft(s.Path(), s.Name(), s.document.Bytes()); err != nil {
			s.Fail(fmt.Errorf("these edits would not survive a crash: %w", err))
		}
	}
}

// Abandon leaves any unsaved edits in a draft, and says where.
func (s *Sandbox) Abandon() {
	if s.Unsaved() && s.config.Desk != nil {
		s.EndGroup()
		s.Tell("Your unsaved edits are kept in " + s.config.Desk.SetDraftAside())
	}
}

// dropDraft forgets the draft of edits that the user has chosen not to save.
func (s *Sandbox) dropDraft() {
	if s.config.Desk != nil {
		s.config.Desk.DropDraft()
	}
	s.file.drafted = s.document
}

// OfferRecovery asks about the newest unsaved edits that an earlier run of the program left behind.
func (s *Sandbox) OfferRecovery() {
	draft, found := s.config.Desk.Orphan()
	if !found {
		return
	}
	s.Pause()
	s.ask(fmt.Sprintf("carom last closed with unsaved edits to %s, from %s.", filepath.Base(draft.Name), draft.Time.Format("2 January, 15:04")),
		Choice{"Recover them", func() {
			if !s.Fail(s.recoverDraft(draft)) {
				draft.Remove()
			}
		}},
		Choice{"Discard them", func() { draft.Remove(); s.OfferRecovery() }},
		Choice{Label: "Later"})
}

func (s *Sandbox) recoverDraft(draft desk.Draft) error {
	text, err := draft.Text()
	if err != nil {
		return err
	}
	document, err := scenes.NewDocument(draft.Path, text)
	if err == nil {
		err = s.open(document, nil)
	}
	if err != nil {
		return fmt.Errorf("%w\nThe edits are still in %s", err, draft.File)
	}
	s.file.name, s.file.savedText, s.file.unsaved = draft.Name, nil, true
	if changed := draft.FileChangedSince(); changed {
		s.file.diskText = nil // so that Save asks before it replaces the newer file
	}
	s.file.drafted = document
	return s.config.Desk.KeepDraft(s.Path(), s.Name(), text)
}
