package desk

import (
	"context"
	"os"
	"slices"
	"sync/atomic"
	"time"
)

// lookInterval is the time between looks at the files. A change is reported once they are the same
// at two looks in a row, so that one save counts once and is not read half written.
const lookInterval = 100 * time.Millisecond

// Watcher notices changes to some files. A nil Watcher notices none.
//
// It asks for each file by its name, and so finds what opening that name would, whatever the letter
// case, through links, and on network drives, which send no notice of a change. Notices would also
// have to come from the folder, since editors save by renaming, and for that macOS needs every file
// in it open.
type Watcher struct {
	stop    context.CancelFunc
	changed atomic.Bool
}

// Watch starts to watch files, and calls wake from another goroutine after a change.
func Watch(paths []string, wake func()) *Watcher {
	ctx, stop := context.WithCancel(context.Background())
	w := &Watcher{stop: stop}
	go w.watch(ctx, paths, look(paths), wake)
	return w
}

func (w *Watcher) watch(ctx context.Context, paths []string, last []os.FileInfo, wake func()) {
	ticker := time.NewTicker(lookInterval)
	defer ticker.Stop()
	for stirred := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		now := look(paths)
		resting := slices.EqualFunc(now, last, unchanged)
		if stirred && resting {
			w.changed.Store(true)
			wake()
		}
		last, stirred = now, !resting
	}
}

// look gives nil for a file that is missing.
func look(paths []string) []os.FileInfo {
	files := make([]os.FileInfo, len(paths))
	for i, path := range paths {
		files[i], _ = os.Stat(path)
	}
	return files
}

func unchanged(a, b os.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.ModTime().Equal(b.ModTime()) && a.Size() == b.Size() && os.SameFile(a, b)
}

// Changed reports whether a file has changed since the last call.
func (w *Watcher) Changed() bool { return w != nil && w.changed.Swap(false) }

// Close stops watching.
func (w *Watcher) Close() {
	if w != nil {
		w.stop()
	}
}
