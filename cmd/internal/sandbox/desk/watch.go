package desk

import (
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"
)

// quiet is how long files must rest before a change is reported, so that one save counts once and
// is not read half written.
const quiet = 80 * time.Millisecond

// Watcher notices changes to some files. A nil Watcher notices none.
type Watcher struct {
	events  *fsnotify.Watcher
	changed atomic.Bool
}

// Watch starts to watch files, and calls wake from another goroutine after a change.
func Watch(paths []string, wake func()) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	files := map[string]bool{}
	for _, path := range paths {
		files[absolute(path)] = true
		if target, err := filepath.EvalSymlinks(path); err == nil {
			files[absolute(target)] = true
		}
	}
	for file := range files {
		// Editors save by renaming a new file over the old one, which only the folder sees.
		if err := events.Add(filepath.Dir(file)); err != nil {
			events.Close()
			return nil, err
		}
	}
	w := &Watcher{events: events}
	go w.listen(files, wake)
	return w, nil
}

func (w *Watcher) listen(files map[string]bool, wake func()) {
	var rested <-chan time.Time
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			if files[event.Name] && event.Op != fsnotify.Chmod {
				rested = time.After(quiet)
			}
		case _, open := <-w.events.Errors:
			if !open {
				return
			}
			rested = time.After(quiet) // events were lost, so anything may have changed
		case <-rested:
			w.changed.Store(true)
			wake()
		}
	}
}

// Changed reports whether a file has changed since the last call.
func (w *Watcher) Changed() bool { return w != nil && w.changed.Swap(false) }

// Close stops watching.
func (w *Watcher) Close() {
	if w != nil {
		w.events.Close()
	}
}
