package sandbox

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/carom-sim/carom/scenes"
)

func (b bench) editMass(mass float64) {
	b.selectNamed(bodies, "a")
	b.EditSelection(Edit{"mass", mass})
}

func TestTheFileReloadsAndABrokenOneLeavesTheLastGoodScene(t *testing.T) {
	b := openText(t, lesson)
	b.writeFile("bodies: [{radius: -1}]\n")
	b.until("the mistake", func() bool { return b.FileProblem() != nil })
	b.expectIn(b.FileProblem().Error(), "scene.yaml:1:")
	b.body("a")
	b.writeFile(table)
	b.until("the new scene", func() bool { return b.FileProblem() == nil })
	b.body("ball")
	if b.Unsaved() {
		t.Error("a reloaded scene counts as edited")
	}
}

func TestNeitherSideOfAConflictIsLostUnasked(t *testing.T) {
	b := openText(t, lesson)
	b.editMass(7)
	b.writeFile(table)
	b.until("the question", func() bool { return b.Question() != nil })
	b.answer("Keep my edits")
	b.Save()
	b.answer("Cancel")
	if b.fileText() != table || b.body("a").Mass != 7 {
		t.Fatal("one side was lost")
	}
	b.Save()
	b.answer("Replace")
	b.expectIn(b.fileText(), "mass: 7")
}

func TestLeavingAsksAboutUnsavedEdits(t *testing.T) {
	for answer, want := range map[string]struct{ left, saved bool }{"Cancel": {}, "Don't save": {left: true}, "Save": {true, true}} {
		b, left := openText(t, lesson), false
		b.editMass(7)
		b.Leave(func() { left = true })
		b.answer(answer)
		b.Close()
		saved := strings.Contains(b.fileText(), "mass: 7")
		again := b.reopened()
		again.OfferRecovery()
		if left != want.left || saved != want.saved || (again.Question() == nil) != left {
			t.Errorf("%s: left %v, saved %v, then asked %v", answer, left, saved, again.Question())
		}
	}
}

func TestUnsavedEditsSurviveACrash(t *testing.T) {
	crashed := openText(t, lesson)
	crashed.editMass(7)
	b := crashed.reopened()
	b.OfferRecovery()
	if b.Question() != nil {
		t.Fatal("the draft of a window that is still open was offered")
	}
	crashed.config.Desk.SetDraftAside() // frees the lock, as the end of a process does
	b.OfferRecovery()
	b.answer("Recover them")
	b.expectNoFailure()
	if b.body("a").Mass != 7 || !b.Unsaved() || b.fileText() != lesson {
		t.Fatalf("recovered:\n%s", b.text())
	}
	b.Save()
	b.expectIn(b.fileText(), "# Two balls", "mass: 7")
	if drafts, _ := os.ReadDir(filepath.Join(b.folder, "desk", "drafts")); len(drafts) > 0 {
		t.Errorf("%d files of drafts are left", len(drafts))
	}
}

func TestANewSceneIsSavedWhereTheUserSays(t *testing.T) {
	b := openText(t, lesson)
	taken := b.Path()
	b.OpenEmpty()
	b.drag(BallTool, fromAbove, vec{}, vec{})
	b.Save()
	b.GivePath(taken)
	b.answer("Cancel")
	b.GivePath(filepath.Join(b.folder, "missing", "mine"))
	b.expectIn(b.failure(), "no folder")
	if !b.Unsaved() {
		t.Fatal("a failed save counted")
	}
	b.Save()
	b.GivePath(filepath.Join(b.folder, "mine"))
	b.expectIn(b.fileText(), "ball-1")
	if recent := b.config.Desk.Preferences().Recent; filepath.Base(b.Path()) != "mine.yaml" || recent[0] != b.Path() || recent[1] != taken {
		t.Errorf("saved as %s; recent files %v", b.Path(), recent)
	}
	b.Undo()
	if filepath.Base(b.Path()) != "mine.yaml" || !b.Unsaved() {
		t.Errorf("undo went back to the file %q", b.Path())
	}
}

func TestAMomentIsANewSceneAndNeverReplacesTheOpenOne(t *testing.T) {
	b := openText(t, lesson)
	b.goTo(1.5)
	b.SaveMoment()
	b.GivePath(b.Path())
	b.answer("Replace")
	if b.failure() == "" || b.fileText() != lesson {
		t.Fatal("the scene was overwritten")
	}
	b.SaveMoment()
	path := b.PathRequest().Suggestion
	b.GivePath(path)
	moment, err := scenes.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	b.expectNear("position", moment.Bodies[0].Position, vec{1.5, 1, 0}, 1e-9)
}

func TestOpeningABadFileKeepsTheScene(t *testing.T) {
	b := openText(t, lesson)
	b.Open(filepath.Join(b.folder, "nowhere.yaml"), nil)
	if b.failure() == "" || b.text() != lesson {
		t.Error("no error, or the scene was lost")
	}
}
