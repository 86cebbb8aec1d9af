package video

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// ownProcessGroup keeps Ctrl+C from reaching ffmpeg, so that it can finish the file. It also keeps
// ffmpeg from opening a console window of its own when carom has none.
func ownProcessGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
}
