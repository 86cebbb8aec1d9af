package speaker

import (
	"testing"
	"time"
)

func TestTheNullDeviceAsksForFrames(t *testing.T) {
	t.Setenv(Variable, "null")
	asked := make(chan int, 1)
	closeDevice, err := Open(48000, func(frames [][2]float64) {
		select {
		case asked <- len(frames):
		default:
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	defer closeDevice()
	select {
	case n := <-asked:
		if n < 1 || n > 4800 {
			t.Errorf("it asked for %d frames at once", n)
		}
	case <-time.After(time.Minute):
		t.Fatal("it asked for nothing")
	}
}
