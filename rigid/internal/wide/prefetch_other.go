//go:build !amd64

package wide

import "unsafe"

// Prefetch does nothing on this processor.
func Prefetch(...unsafe.Pointer) {}

// PrefetchItems does nothing on this processor.
func PrefetchItems(unsafe.Pointer, uintptr, []int32) {}
