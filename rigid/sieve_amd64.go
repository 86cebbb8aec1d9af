package rigid

//go:noescape
func keepWide(s *sieve, neighbors []int32, motions *motion, flags *flag) uint64
