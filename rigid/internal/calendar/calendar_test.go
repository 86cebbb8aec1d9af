package calendar

import (
	"math/rand/v2"
	"testing"
)

// Events are added both before and during the run, with many at equal times, as impacts add them.
func TestEventsComeOutInOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var c Calendar
	for _, expected := range []int{0, 1, 500, 5000} {
		c.Reset(2, expected)
		added, taken := 500, 0
		for body := range int32(added) {
			c.Add(float64(r.IntN(201))/100, body)
		}
		if expected%1000 != 0 && len(c.Preview()) != added {
			t.Errorf("the preview lacks some of the %d events", added)
		}
		for last := (Event{Body: -1}); ; taken++ {
			next, any := c.Next()
			if !any {
				break
			}
			if next.before(last) {
				t.Fatalf("%v came after %v", next, last)
			}
			if last = next; r.IntN(3) > 0 {
				c.Add(next.Time+(2-next.Time)*float64(r.IntN(3))/2, int32(added))
				added++
			}
		}
		if taken != added {
			t.Errorf("%d of %d events came out", taken, added)
		}
	}
}
