package ledger

import (
	"math"
	"testing"
)

func TestALossThatIsGivenBackCountsAsError(t *testing.T) {
	var b Book
	e := Energy{Total: 10, Lively: 10}
	b.Open(e)
	for n, c := range []struct {
		booked Work
		want   float64
	}{
		{Work{Friction: 4}, 0},
		{Work{Friction: -1, Impacts: 2}, 0}, // only the split between them is off
		{Work{Friction: -0.5}, 0.05},
		{Work{Impacts: 3}, 0.05},
	} {
		b.Substep, e.Total, e.Lively = c.booked, e.Total+c.booked.Net(), e.Lively+c.booked.Net()
		b.Post()
		b.Observe(e)
		if got := b.ErrorShare(e); math.Abs(got-c.want) > 1e-15 || b.Error(e) != 0 {
			t.Errorf("after substep %d the share is %g, want %g, and the error %g, want 0", n, got, c.want, b.Error(e))
		}
	}
}
