//go:build !amd64

package rigid

func keepWide(s *sieve, neighbors []int32, motions *motion, flags *flag) uint64 {
	panic("no AVX2")
}
