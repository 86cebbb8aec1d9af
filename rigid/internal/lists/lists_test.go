package lists

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestListsBehaveAsSeparateSlices(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var l, clone Lists[int]
	var spare []int
	want := make([][]int, 40)
	l.Reset(len(want))
	for round := range 20000 {
		i := r.Int32N(int32(len(want)))
		switch choice := r.IntN(100); {
		case choice < 60:
			l.Append(i, round)
			want[i] = append(want[i], round)
		case choice < 85 && len(want[i]) > 0:
			k, last := r.IntN(len(want[i])), len(want[i])-1
			l.RemoveAt(i, k)
			want[i][k] = want[i][last]
			want[i] = want[i][:last]
		case choice < 98:
			want[i] = r.Perm(r.IntN(20))
			l.Set(i, want[i])
		case choice == 98:
			l.Pack(&spare)
		default:
			clone.CopyFrom(&l)
			l, clone = clone, l
		}
		for k := range want {
			if got := l.Of(int32(k)); !slices.Equal(got, want[k]) {
				t.Fatalf("in round %d list %d is %v, want %v", round, k, got, want[k])
			}
		}
	}
}
