package stage

import (
	"cmp"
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
	// plotShare is what a view leaves to plots: of its width, or in portrait of its height.
	plotShare = 0.28
	// sideMargin is the room that a widened lens leaves beside the scene, as a factor.
	sideMargin = 1.05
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

// WholeCamera is like Camera, for a picture that has no plots to leave room for.
func (s *Stage) WholeCamera(w *rigid.World, aspect float64) render.Camera {
	bare, scene := *s, *s.scene
	scene.Display.Plots, bare.scene = nil, &scene
	return bare.Camera(w, aspect)
}

func (s *Stage) opening() render.Camera { return s.cameraAt(0, nil, usualAspect) }

func (s *Stage) followed(w *rigid.World) (position mgl64.Vec3, ok bool) {
	if s.scene.Camera.Follow == "" {
		return s.chased(w)
	}
	id, _ := scenes.FindBody(w, s.scene.Camera.Follow)
	body, err := w.Body(id)
	return body.Position, err == nil
}

// chased follows the leader through the worlds that it is given in turn.
func (s *Stage) chased(w *rigid.World) (position mgl64.Vec3, ok bool) {
	s.chasing.Lock()
	defer s.chasing.Unlock()
	s.chase.observe(w, s.scene)
	return s.chase.position, s.chase.begun
}

// cameraAt returns the camera at a time. followed is where the body that it follows is, or nil.
func (s *Stage) cameraAt(time float64, followed *mgl64.Vec3, aspect float64) render.Camera {
	given, shown := s.scene.Camera, s.scene.Playback.Shown(time)
	aside, below := s.roomForPlots(aspect)
	camera := s.fixedCamera(aspect * (1 - aside) / (1 - below))
	if below > 0 { // the field of view is vertical, and was chosen for the part above the plots
		camera.FOV = 2 * mgl64.RadToDeg(math.Atan(math.Tan(mgl64.DegToRad(camera.FOV)/2)/(1-below)))
	}
	start := camera.Target
	if len(given.Keyframes) > 0 {
		camera = s.glide(camera, shown)
	}
	if s.followStart != nil {
		start = *s.followStart
	}
	if followed != nil {
		camera = camera.Move(s.alongOnly(followed.Sub(start)))
	}
	if given.Turntable != 0 {
		camera = camera.Orbit(mgl64.DegToRad(given.Turntable)*shown, 0)
	}
	return camera.Pan(-aspect*aside/2, -below/2, render.Viewport{Width: aspect, Height: 1})
}

// roomForPlots returns the shares of the picture to keep clear, at its right and its bottom. A scene
// that gives both a place and a field of view gets exactly that view.
func (s *Stage) roomForPlots(aspect float64) (aside, below float64) {
	switch given := s.givenCamera(); {
	case len(s.scene.Display.Plots) == 0 || given.FOV > 0 && given.Position != nil:
		return 0, 0
	case aspect < 1:
		return 0, plotShare
	}
	return plotShare, 0
}

// givenCamera is the scene's camera, with what it leaves out taken from its first keyframe.
func (s *Stage) givenCamera() scenes.Camera {
	given := s.scene.Camera
	if len(given.Keyframes) > 0 {
		first := given.Keyframes[0]
		given.Position, given.Target, given.FOV = cmp.Or(given.Position, first.Position), cmp.Or(given.Target, first.Target), cmp.Or(given.FOV, first.FOV)
	}
	return given
}

// fixedCamera is the scene's camera without its motion, with what it leaves out chosen to frame the scene.
func (s *Stage) fixedCamera(aspect float64) render.Camera {
	given := s.givenCamera()
	camera := render.Camera{FOV: cmp.Or(given.FOV, render.DefaultFOV), Orthographic: given.Orthographic, Aperture: given.Aperture, Focus: given.Focus}
	if given.Position == nil || given.Target == nil {
		bounds := s.toFrame(cmp.Or(given.Target, s.followStart))
		camera.Position = viewpoint(bounds.size(), given.Orthographic)
		camera = camera.Frame(bounds.low, bounds.high, aspect)
	}
	camera.Target, camera.Position = *cmp.Or(given.Target, &camera.Target), *cmp.Or(given.Position, &camera.Position)
	if camera.Position == camera.Target {
		camera.Target[2] -= followRadii * s.radius
	}
	if given.Position != nil && given.FOV == 0 && aspect < usualAspect {
		camera = s.widened(camera, aspect)
	}
	return camera
}

// widened opens the lens until a narrow picture shows as much of the scene as a usual one would.
func (s *Stage) widened(camera render.Camera, aspect float64) render.Camera {
	width, bounds := aspect, s.survey().bounds // in heights of the picture
	for corner := range 8 {
		point := bounds.low
		for axis, side := range bounds.size() {
			point[axis] += side * float64(corner>>axis&1)
		}
		x, _, inFront := camera.Project(point, render.Viewport{Height: 1})
		width = max(width, 2*sideMargin*math.Abs(x))
		if !inFront {
			width = usualAspect
		}
	}
	slope := math.Tan(mgl64.DegToRad(camera.FOV)/2) * min(width, usualAspect) / aspect
	camera.FOV = 2 * mgl64.RadToDeg(math.Atan(slope))
	return camera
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
