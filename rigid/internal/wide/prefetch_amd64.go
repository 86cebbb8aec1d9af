package wide

import "unsafe"

// Prefetch starts to load the cache lines at some addresses, and does not wait for them.
//
//go:noescape
func Prefetch(addresses ...unsafe.Pointer)

// PrefetchItems does the same for the start of some items of an array.
//
//go:noescape
func PrefetchItems(array unsafe.Pointer, size uintptr, indices []int32)
