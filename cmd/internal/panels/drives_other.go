//go:build !nopanels && !windows && !(linux && arm64)

package panels

// drives returns none, since every folder is under one root.
func drives() []string { return nil }
