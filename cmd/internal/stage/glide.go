package stage

import (
	"cmp"
	"math"

	"github.com/carom-sim/carom/render"
	"github.com/go-gl/mathgl/mgl64"
)

// pose is a camera as numbers that blend well: its target, yaw, pitch, distance and field of view.
// So between two views of one thing it goes round, not through.
type pose [7]float64

func poseOf(c render.Camera) pose {
	right, _, forward := c.Axes()
	yaw, pitch := math.Atan2(-right[2], right[0]), math.Asin(mgl64.Clamp(-forward[1], -1, 1))
	return pose{c.Target[0], c.Target[1], c.Target[2], yaw, pitch, c.Distance(), c.FOV}
}

func (p pose) applyTo(c render.Camera) render.Camera {
	c.Target, c.FOV = mgl64.Vec3{p[0], p[1], p[2]}, p[6]
	c.Position = c.Target.Add(mgl64.Vec3{math.Sin(p[3]) * math.Cos(p[4]), math.Sin(p[4]), math.Cos(p[3]) * math.Cos(p[4])}.Mul(p[5]))
	return c
}

// glide moves through the keyframes. It works in the time shown, so slow motion does not jerk it.
func (s *Stage) glide(camera render.Camera, shown float64) render.Camera {
	times, poses := []float64{0}, []pose{poseOf(camera)}
	for _, key := range s.scene.Camera.Keyframes {
		camera.Position, camera.Target = *cmp.Or(key.Position, &camera.Position), *cmp.Or(key.Target, &camera.Target)
		if key.FOV > 0 {
			camera.FOV = key.FOV
		}
		last := len(poses) - 1
		time, next := s.scene.Playback.Shown(key.Time), poseOf(camera)
		next[3] = poses[last][3] + math.Remainder(next[3]-poses[last][3], 2*math.Pi) // the short way round
		if time <= times[last] {
			times, poses = times[:last], poses[:last]
		}
		times, poses = append(times, time), append(poses, next)
	}
	var now pose
	for part := range now {
		now[part] = monotoneCubic(times, func(i int) float64 { return poses[i][part] }, shown)
	}
	return now.applyTo(camera)
}

// monotoneCubic passes through values at times with no jump in speed and no overshoot, starting
// and ending at rest. Its slope at a key is the harmonic mean of the slopes on either side.
func monotoneCubic(times []float64, value func(int) float64, time float64) float64 {
	last := len(times) - 1
	i := 0
	for i < last && times[i+1] <= time {
		i++
	}
	if i == last || time <= times[0] {
		return value(i)
	}
	chord := func(k int) float64 { return (value(k+1) - value(k)) / (times[k+1] - times[k]) }
	slope := func(k int) float64 {
		if k == 0 || k == last || chord(k-1)*chord(k) <= 0 {
			return 0
		}
		return 2 / (1/chord(k-1) + 1/chord(k))
	}
	span := times[i+1] - times[i]
	u := (time - times[i]) / span
	return value(i) + (value(i+1)-value(i))*u*u*(3-2*u) + span*u*(1-u)*(slope(i)*(1-u)-slope(i+1)*u)
}
