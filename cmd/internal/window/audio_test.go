package window

import (
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/carom-sim/carom/cmd/internal/caromtest"
	"github.com/carom-sim/carom/cmd/internal/sound"
)

func TestTheDeviceIsOpenOnlyWhileItIsWanted(t *testing.T) {
	var opened, closed atomic.Int32
	o := output{idle: 20 * time.Millisecond, open: func(func([]sound.Frame)) (func(), error) {
		opened.Add(1)
		return func() { closed.Add(1) }, nil
	}}
	o.start()
	defer o.stop()
	for n := range int32(2) {
		if opened.Load() != n {
			t.Fatal("it opened with nothing to play")
		}
		o.play(new(sound.Heard), sound.Stretch{To: 1})
		caromtest.Eventually(t, "it to close", func() bool { return closed.Load() == n+1 })
	}
}

func TestAMissingDeviceIsAskedForOnce(t *testing.T) {
	var tries atomic.Int32
	o := output{idle: time.Hour, open: func(func([]sound.Frame)) (func(), error) {
		tries.Add(1)
		return nil, errors.New("no device")
	}}
	o.start()
	for range 100 {
		o.play(new(sound.Heard), sound.Stretch{To: 1})
	}
	o.stop()
	if tries.Load() != 1 || o.stream.Load() != nil {
		t.Errorf("it tried %d times", tries.Load())
	}
}
