// Package speaker plays sound through the system's default device, with miniaudio, which is compiled
// in and finds the system's own library when it runs.
package speaker

import (
	"encoding/binary"
	"math"
	"os"
	"runtime"
	"slices"

	"github.com/gen2brain/malgo"
)

// Variable names the environment variable which, set to "null", chooses a device that plays nothing.
const Variable = "CAROM_AUDIO"

// nullBackend is miniaudio's. malgo's own constant is one too low, since it leaves out the custom backend.
const nullBackend = malgo.BackendNull + 1

// backends leaves out those that write to the terminal when they have no device: JACK, and ALSA with no card.
func backends() []malgo.Backend {
	if os.Getenv(Variable) == "null" {
		return []malgo.Backend{nullBackend}
	}
	switch runtime.GOOS {
	case "windows":
		return []malgo.Backend{malgo.BackendWasapi, malgo.BackendWinmm}
	case "darwin":
		return []malgo.Backend{malgo.BackendCoreaudio}
	}
	if _, err := os.Stat("/dev/snd/controlC0"); err != nil {
		return []malgo.Backend{malgo.BackendPulseaudio}
	}
	return []malgo.Backend{malgo.BackendPulseaudio, malgo.BackendAlsa}
}

// Open starts to call read, on another thread, for each stretch of stereo frames. After
// close, it is not called again.
func Open(rate int, read func(frames [][2]float64)) (close func(), err error) {
	context, err := malgo.InitContext(backends(), malgo.ContextConfig{}, nil)
	if err != nil {
		return nil, err
	}
	var device *malgo.Device
	close = func() {
		if device != nil {
			device.Uninit()
		}
		_ = context.Uninit() // it fails only for a nil context
		context.Free()
	}
	config := malgo.DefaultDeviceConfig(malgo.Playback)
	config.Playback.Format, config.Playback.Channels, config.SampleRate = malgo.FormatF32, 2, uint32(rate)
	config.PeriodSizeInMilliseconds = 20 // rides out a wait for Go's scheduler
	var frames [][2]float64
	device, err = malgo.InitDevice(context.Context, config, malgo.DeviceCallbacks{Data: func(out, _ []byte, count uint32) {
		frames = slices.Grow(frames[:0], int(count))[:count]
		read(frames)
		out = out[:0]
		for _, frame := range frames {
			for _, sample := range frame {
				out = binary.NativeEndian.AppendUint32(out, math.Float32bits(float32(sample)))
			}
		}
	}})
	if err == nil {
		err = device.Start()
	}
	if err != nil {
		close()
		return nil, err
	}
	return close, nil
}
