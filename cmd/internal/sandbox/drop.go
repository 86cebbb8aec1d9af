package sandbox

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom-sim/carom/cmd/internal/shapes"
	"github.com/carom-sim/carom/scenes"
)

// hugeModel is the width, in distances to the camera's target, past which a model is taken to be in millimetres.
const hugeModel = 4

// Drop takes a file that was dropped at the pointer. A model is added to the scene, as the user
// then chooses; anything else is opened.
func (s *Sandbox) Drop(path string, p Pointer) {
	if !slices.Contains(variantFiles["mesh"], strings.ToLower(filepath.Ext(path))) {
		s.Open(path, s.Play)
		return
	}
	if s.display.Student {
		return
	}
	p.flat = s.scene.Flat
	o := scenes.Obstacle{Shape: "mesh", File: s.fromScene(path), Scale: 1}
	def, err := s.scene.ObstacleDef(o)
	if s.Fail(err) {
		return
	}
	high := mgl64.Vec3{1, 1, 1}.Mul(-math.MaxFloat64)
	low := high.Mul(-1)
	for point := range shapes.Of(def.Shape).Hull(math.MaxInt) {
		for axis, x := range point {
			low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
		}
	}
	size, note := high.Sub(low), ""
	if size.Len() > hugeModel*p.Focus.Sub(p.Origin).Len() {
		o.Scale, note = 0.001, ", if its unit is a millimetre"
	}
	size = size.Mul(o.Scale)
	foot := mgl64.Vec3{(low[0] + high[0]) / 2, low[1], (low[2] + high[2]) / 2}.Mul(o.Scale)
	o.Name, o.Position = s.freshName(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))), tidy(s.spotUnder(p).point.Sub(foot), size.Len())
	addObstacle := func() { s.undoable(func() error { return s.add(obstacles, o.Name, o) }) }
	if !s.config.CanAsk {
		addObstacle()
		return
	}
	s.ask(fmt.Sprintf("%s is %.3g × %.3g × %.3g m%s. An obstacle stays put, and keeps every hollow. A body moves, and meets things with its convex hull.",
		filepath.Base(path), size[0], size[1], size[2], note),
		Choice{"Add an obstacle", addObstacle},
		Choice{"Add a body", func() {
			body := s.bodyOfModel(o.File, o.Scale)
			body.Name, body.Position, body.Color = o.Name, o.Position, new(s.nextColor())
			s.addWhereThereIsRoom(body)
		}},
		Choice{Label: "Cancel"})
}
