//go:build !nopanels

package panels

import "golang.org/x/sys/windows"

// drives returns the root of each drive. It touches none, so an absent network drive costs no wait.
func drives() (roots []string) {
	letters, _ := windows.GetLogicalDrives()
	for i := range 26 {
		if letters>>i&1 != 0 {
			roots = append(roots, string(rune('A'+i))+`:\`)
		}
	}
	return roots
}
