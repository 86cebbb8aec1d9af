package desktop

import (
	"context"
	"errors"
	"log"
	"os"
	"unsafe"

	"golang.org/x/sys/windows"
)

var kernel = windows.NewLazySystemDLL("kernel32.dll")

// Run calls open. If no terminal is there to read what it prints, Run first closes the console
// that Windows made, and shows an error in a message box.
func Run(open func() error) error {
	if isHeard() {
		return open()
	}
	closeConsole()
	err := open()
	if err != nil && !errors.Is(err, context.Canceled) {
		message, _ := windows.UTF16PtrFromString(err.Error())
		windows.MessageBox(0, message, windows.StringToUTF16Ptr("carom has stopped"), windows.MB_ICONERROR|windows.MB_SETFOREGROUND)
	}
	return err
}

// isHeard reports whether errors go to a file, a pipe, or a console that a shell shares.
func isHeard() bool {
	if kind, _ := windows.GetFileType(windows.Stderr); kind == windows.FILE_TYPE_DISK || kind == windows.FILE_TYPE_PIPE {
		return true
	}
	var ids [2]uint32
	sharers, _, _ := kernel.NewProc("GetConsoleProcessList").Call(uintptr(unsafe.Pointer(&ids)), uintptr(len(ids)))
	return sharers > 1
}

// retired keeps the console's files from being collected, which would close their handles again.
var retired []*os.File

// closeConsole first turns all printing away from it, as other files will get its handles' numbers.
func closeConsole() {
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return
	}
	retired = []*os.File{os.Stdin, os.Stdout, os.Stderr}
	os.Stdin, os.Stdout, os.Stderr = null, null, null
	log.SetOutput(null)
	for _, stream := range []uint32{windows.STD_INPUT_HANDLE, windows.STD_OUTPUT_HANDLE, windows.STD_ERROR_HANDLE} {
		windows.SetStdHandle(stream, windows.Handle(null.Fd()))
	}
	kernel.NewProc("FreeConsole").Call()
}
