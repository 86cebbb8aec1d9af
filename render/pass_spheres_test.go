//go:build cgo

package render

import (
	"testing"

	"github.com/carom-sim/carom/render/internal/gpu"
)

func TestNeighborsAreLeftOutWhereTheDriverHasNoRoom(t *testing.T) {
	for _, c := range []struct {
		visible int
		limits  gpu.Limits
		want    bool
	}{
		{100_000, gpu.Limits{ListItems: 1 << 27, Varyings: 32}, true},
		{2, gpu.Limits{ListItems: 1 << 27, Varyings: 16}, false},
		{5461, gpu.Limits{ListItems: 1 << 16, Varyings: 32}, true},
		{5462, gpu.Limits{ListItems: 1 << 16, Varyings: 32}, false},
	} {
		if got := showsNeighbors(c.visible, c.limits); got != c.want {
			t.Errorf("%d spheres under %+v show their neighbours: %v", c.visible, c.limits, got)
		}
	}
}
