//go:build !windows

package desktop

// Run calls open. Only Windows needs more.
func Run(open func() error) error { return open() }
