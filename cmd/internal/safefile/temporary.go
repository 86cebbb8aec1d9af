package safefile

import (
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"sync"
	"syscall"
	"time"
)

// staleAge is how long a temporary file must lie untouched to be taken as abandoned, when there is
// no asking after its process: another machine may be writing to a shared folder.
const staleAge = 30 * 24 * time.Hour

// temporaryName captures the machine and the process. Older versions named neither.
var temporaryName = regexp.MustCompile(`^\.carom-(?:([0-9a-f]{8})-(\d+)-[0-9a-f]{8}|[0-9a-f]{16})(?:\.|$)`)

// machine names the place in which process ids have their meaning. Containers may share a host name.
var machine = sync.OnceValue(func() string {
	host, _ := os.Hostname()
	container, _ := os.Readlink("/proc/self/ns/pid")
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(host+container)))
})

// swept holds the folders that have been swept, so that one of many frames is listed only once.
var swept sync.Map

// Temporary creates a hidden file in a folder. If this process is killed before it removes the
// file, the next one to write to the folder does.
func Temporary(dir, extension string) (*os.File, error) {
	_, again := swept.LoadOrStore(dir, nil)
	if !again {
		sweep(dir)
	}
	name := fmt.Sprintf(".carom-%s-%d-%08x%s", machine(), os.Getpid(), rand.Uint32(), extension)
	return os.OpenFile(dir+string(filepath.Separator)+name, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
}

// sweep removes abandoned temporary files. Any that it cannot, it leaves.
func sweep(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		owner := temporaryName.FindStringSubmatch(entry.Name())
		if owner == nil {
			continue
		}
		info, err := entry.Info()
		pid, _ := strconv.Atoi(owner[2])
		if err == nil && time.Since(info.ModTime()) > staleAge || owner[1] == machine() && hasEnded(pid) {
			os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

func hasEnded(pid int) bool {
	process, err := os.FindProcess(pid) // fails only on Windows, which removes no file that is open
	if err != nil {
		return true
	}
	defer process.Release()
	return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
