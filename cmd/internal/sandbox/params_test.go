package sandbox

import "testing"

func TestAParamKeepsItsUnitAndRestartsThePlayingScene(t *testing.T) {
	b := openText(t, `params:
  gap: 4 cm # between them
  rows: 3
  both: 2 * $gap
gravity: [0, 0, 0]
bodies: [{name: a, position: [$both + 1 cm, 0, 0]}]`)
	gap, rows, both := b.Params()[0], b.Params()[1], b.Params()[2]
	if gap.Value != 4 || gap.Unit != "cm" || gap.Whole || !rows.Whole || both.Plain {
		t.Fatalf("got %+v", b.Params())
	}
	b.Play()
	b.playFor(10)
	b.SetParam(gap, "4.5")
	b.expectNoFailure()
	b.expectIn(b.text(), "gap: 4.5 cm # between them")
	b.expectNear("position", b.body("a").Position, vec{0.1, 0, 0}, 1e-12)
	if !b.Playing() || b.Time() != 0 || b.Params()[0].Value != 4.5 {
		t.Errorf("at %g s, playing %v, with %+v", b.Time(), b.Playing(), b.Params())
	}
}
