package stage

import (
	"math"

	"github.com/carom-sim/carom/render"
	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	// usualAspect is that of the view which sets the scales of the grid and of arrows.
	usualAspect = 16.0 / 9
	// followRadii is how many typical radii about a followed body a default view shows.
	followRadii = 12
	// plotShare is the width at the right of the picture that a default view leaves to plots.
	plotShare = 0.26
	// flatShare is the thickness, as a share of its size, under which a scene counts as flat.
	flatShare = 0.2
)

// Camera returns the scene's camera at the world's time, for a picture of some width over height.
func (s *Stage) Camera(w *rigid.World, aspect float64) render.Camera {
	if position, ok := s.followed(w); ok {
		return s.cameraAt(w.Time(), &position, aspect)
	}
	return s.cameraAt(w.Time(), nil, aspect)
}

func (s *Stage) opening() render.Camera { return s.cameraAt(0, nil, usualAspect) }

func (s *Stage) followed(w *rigid.World) (position mgl64.Vec3, ok bool) {
	if s.scene.Camera.Follow == "" {
		return position, false
	}
	id, _ := scenes.FindBody(w, s.scene.Camera.Follow)
	body, err := w.Body(id)
	return body.Position, err == nil
}

// cameraAt returns the camera at a time. followed is where the body that it follows is, or nil.
func (s *Stage) cameraAt(time float64, followed *mgl64.Vec3, aspect float64) render.Camera {
	given, shown := s.scene.Camera, s.scene.Playback.Shown(time)
	camera := s.fixedCamera(aspect)
	start := camera.Target
	if len(given.Keyframes) > 0 {
		camera = s.glide(camera, shown)
	}
	if s.followStart != nil {
		start = *s.followStart
	}
	if followed != nil {
		camera = camera.Move(followed.Sub(start))
	}
	if given.Turntable != 0 {
		camera = camera.Orbit(mgl64.DegToRad(given.Turntable)*shown, 0)
	}
	return camera
}

// fixedCamera is the scene's camera without its motion, with what it leaves out chosen to frame the scene.
func (s *Stage) fixedCamera(aspect float64) render.Camera {
	given := s.scene.Camera
	if len(given.Keyframes) > 0 {
		given.Position, given.Target = firstOf(given.Position, given.Keyframes[0].Position), firstOf(given.Target, given.Keyframes[0].Target)
	}
	camera := render.Camera{FOV: given.FOV, Orthographic: given.Orthographic, Aperture: given.Aperture, Focus: given.Focus}
	if given.Position == nil || given.Target == nil {
		bounds := s.toFrame(firstOf(given.Target, s.followStart))
		camera.Position = viewpoint(bounds.size(), given.Orthographic)
		camera = camera.Frame(bounds.low, bounds.high, aspect)
		if len(s.scene.Display.Plots) > 0 && aspect >= 1 && given.Target == nil && given.Follow == "" && given.Turntable == 0 {
			camera = camera.Frame(bounds.low, bounds.high, aspect*(1-plotShare))
			camera = camera.Pan(-aspect*plotShare/2, 0, render.Viewport{Width: aspect, Height: 1})
		}
	}
	camera.Target, camera.Position = *firstOf(given.Target, &camera.Target), *firstOf(given.Position, &camera.Position)
	if camera.Position == camera.Target {
		camera.Target[2] -= followRadii * s.radius
	}
	return camera
}

func firstOf(a, b *mgl64.Vec3) *mgl64.Vec3 {
	if a != nil {
		return a
	}
	return b
}

// toFrame returns what a default view shows, centred on target if there is one.
func (s *Stage) toFrame(target *mgl64.Vec3) (bounds box) {
	if s.followStart != nil {
		bounds.add(*target, max(followRadii*s.radius, min(s.start.size().Len()/2, wideViewRadii*s.radius/8)))
		return bounds
	}
	bounds = s.survey().bounds
	bounds.add(bounds.center(), 2*s.radius)
	if s.scene.Camera.Turntable != 0 { // it will be seen from every side
		reach := math.Hypot(bounds.size()[0], bounds.size()[2]) / (2 * math.Sqrt2)
		for _, side := range []float64{-reach, reach} {
			bounds.add(bounds.center().Add(mgl64.Vec3{side, 0, side}), 0)
		}
	}
	if target != nil {
		low, high := bounds.low, bounds.high
		bounds.add(target.Mul(2).Sub(low), 0)
		bounds.add(target.Mul(2).Sub(high), 0)
	}
	return bounds
}

// viewpoint returns the direction from which a scene of some size shows best.
func viewpoint(size mgl64.Vec3, orthographic bool) mgl64.Vec3 {
	switch flat := flatShare * max(size[0], size[1], size[2]); {
	case size[2] <= size[1]*1.01 && size[2] < flat && orthographic:
		return mgl64.Vec3{0, 0, 1}
	case size[2] <= size[1]*1.01 && size[2] < flat: // upright, as on a blackboard
		return mgl64.Vec3{0.08, 0.24, 1}
	case size[0] < flat && size[0] <= size[1]*1.01 && size[2] > flat: // the same, sideways
		return mgl64.Vec3{1, 0.24, 0.08}
	case size[1] < flat: // level, as on a table
		return mgl64.Vec3{0, 1, 1}
	}
	return mgl64.Vec3{0.42, 0.42, 1}
}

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
		camera.Position, camera.Target = *firstOf(key.Position, &camera.Position), *firstOf(key.Target, &camera.Target)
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
