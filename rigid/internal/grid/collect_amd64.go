package grid

//go:noescape
func collectWide(out *int32, blocks *block, count int, query uint64, orders *[1 << lanes][lanes]uint8) int
