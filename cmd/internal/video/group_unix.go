//go:build unix

package video

import "syscall"

// ownProcessGroup keeps Ctrl+C from reaching ffmpeg, so that it can finish the file.
func ownProcessGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
