package statics

import (
	"math/rand/v2"
	"testing"
)

// Forces at the edges of their cones, on bodies that they cannot hold, have no balance to find.
func TestBalanceNeverLeavesMoreExcessThanItFound(t *testing.T) {
	for seed := range uint64(30) {
		r := rand.New(rand.NewPCG(seed, 0))
		random := func() vec { return vec{X: r.NormFloat64(), Y: r.NormFloat64(), Z: r.NormFloat64()} }
		var n Network
		for i := range int32(8) {
			n.Nodes = append(n.Nodes, Node{Excess: Wrench{Linear: random().Scale(0.3)}, Weight: 1, Radius: 1})
			for range 3 {
				normal, _ := random().Direction()
				across, _ := normal.Tangents()
				n.Links = append(n.Links, Link{
					A: i, B: r.Int32N(i+1) - 1, Normal: normal, ArmA: normal.Neg(), ArmB: normal,
					Force: normal.AddScaled(across, 0.49).Scale(r.ExpFloat64()), Friction: 0.5,
				})
			}
		}
		before, _ := n.imbalance()
		n.Balance(false)
		if after, _ := n.imbalance(); after > before*(1+1e-9) {
			t.Errorf("seed %d: the squares of the excess rise from %.3g to %.3g", seed, before, after)
		}
	}
}
