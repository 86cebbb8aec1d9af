// Package sound makes the sound of a run from a modal model, with no samples. Nothing here changes
// a run.
//
// An [Ear] follows a world, and notes what is struck and what rolls or slides, in simulated time. A
// [Mixer] places that in the time and the stereo field of a viewer, and turns it into samples. A
// [Recorder] joins the two for a recording.
package sound

// Rate is the number of frames in a second.
const Rate = 48000

// Frame is one sample for the left ear and one for the right, each between −1 and 1.
type Frame = [2]float64

func scaled(f Frame, by float64) Frame { return Frame{f[0] * by, f[1] * by} }

// block is the number of frames that are made at once. Blocks start at fixed times, so the samples
// do not depend on how many are asked for.
const block = 128
