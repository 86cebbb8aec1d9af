//go:build !nopanels && !(linux && arm64)

package panels

import (
	"github.com/AllenDang/cimgui-go/imguizmo"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom-sim/carom/cmd/internal/sandbox"
)

const (
	gizmoEms    = 6.5 // the length of an arrow
	snapDegrees = 5
)

// gizmo is the arrows or rings on the selection.
type gizmo struct {
	hot  bool // it is under the pointer, or being dragged
	move *sandbox.Move
	pose [16]float32 // from the camera's target, in multiples of its distance
}

func (p *panels) drawGizmo() {
	g, e := &p.gizmo, p.s.Selected()
	operation, wanted := map[sandbox.Tool]imguizmo.OPERATION{
		sandbox.MoveTool: imguizmo.TRANSLATE,
		sandbox.TurnTool: imguizmo.ROTATEX | imguizmo.ROTATEY | imguizmo.ROTATEZ,
	}[p.s.Tool()]
	g.hot = false
	if !wanted || e == nil || !e.Movable() || p.w.Dragging() || p.scene.Empty() {
		g.move = nil
		return
	}
	if p.s.Scene().Flat {
		operation &= imguizmo.TRANSLATEX | imguizmo.TRANSLATEY | imguizmo.ROTATEZ
	}
	camera, viewport := p.w.Rig.Camera, p.w.Viewport()
	if g.move == nil {
		at := e.Center.Sub(camera.Target).Mul(1 / camera.Distance())
		g.pose = narrowed(mgl64.Translate3D(at[0], at[1], at[2]).Mul4(e.Orientation.Mat4()))
	}
	p.manipulate(operation)
	using := imguizmo.IsUsing()
	g.hot = using || imguizmo.IsOver()
	switch {
	case using && g.move == nil:
		g.move = p.s.BeginMove()
	case using:
		var pose mgl64.Mat4
		for i, value := range g.pose {
			pose[i] = float64(value)
		}
		center := camera.Target.Add(pose.Col(3).Vec3().Mul(camera.Distance()))
		g.move.To(center, mgl64.Mat4ToQuat(pose).Normalize(), camera.PixelSize(center, viewport))
	case g.move != nil:
		g.move = nil
		p.s.Release()
	}
}

func (p *panels) manipulate(operation imguizmo.OPERATION) {
	camera, corner, size := p.w.Rig.Camera, pointVec(p.scene.Min), pointVec(p.scene.Size())
	imguizmo.BeginFrame()
	imguizmo.SetRect(corner.X, corner.Y, size.X, size.Y)
	imguizmo.SetOrthographic(camera.Orthographic)
	imguizmo.SetGizmoSizeClipSpace(2 * gizmoEms * p.em / size.X)
	imguizmo.AllowAxisFlip(false)
	style := imguizmo.GetStyle()
	style.SetTranslationLineThickness(0.25 * p.em)
	style.SetTranslationLineArrowSize(0.55 * p.em)
	style.SetRotationLineThickness(0.25 * p.em)
	colors := style.Colors()
	copy(colors[imguizmo.DIRECTIONX:], axisColors[:])
	style.SetColors(&colors)
	var snap *float32
	if operation&imguizmo.TRANSLATE == 0 && !p.w.Pointer().Free {
		snap = &(&[3]float32{snapDegrees})[0]
	}
	wideView, wideProjection := camera.Matrices(p.w.Viewport().Aspect())
	view, projection, pose := narrowed(wideView), narrowed(wideProjection), p.gizmo.pose
	imguizmo.ManipulateV(&view[0], &projection[0], operation, imguizmo.WORLD, &pose[0], nil, snap, nil, nil)
	p.gizmo.pose = pose
}

func narrowed(m mgl64.Mat4) (narrow [16]float32) {
	for i, value := range m {
		narrow[i] = float32(value)
	}
	return narrow
}
