//go:build !nopanels && !(linux && arm64)

package panels

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/carom-sim/carom/cmd/internal/sandbox"
)

var tools = [...]struct {
	icon       icon
	name, hint string
}{
	sandbox.HandTool:   {iconHand, "Hand", "Drag a ball to move it, or while playing to throw it. Drag elsewhere to look round."},
	sandbox.MoveTool:   {iconMove, "Move", "Drag a ball or an obstacle, or the arrows on the selection."},
	sandbox.TurnTool:   {iconTurn, "Turn", "Click a ball or an obstacle, then drag a ring to turn it."},
	sandbox.CueTool:    {iconCue, "Cue", "Drag back from a ball and let go. Off centre gives it spin."},
	sandbox.BallTool:   {iconBall, "Ball", "Click on a surface or in the air to add a ball. Drag to size it."},
	sandbox.WallTool:   {iconWall, "Wall", "Drag along the ground to draw a wall."},
	sandbox.RampTool:   {iconRamp, "Ramp", "Drag along the ground, from the ramp's high end to its foot."},
	sandbox.SpringTool: {iconSpring, "Spring", "Drag from a ball to another, or to a point in the air, to add a spring."},
	sandbox.RodTool:    {iconRod, "Rod", "Drag from a ball to another, or to a point in the air, to add a rod."},
	sandbox.RopeTool:   {iconRope, "Rope", "Drag from a ball to another, or to a point in the air, to add a rope."},
}

func (p *panels) drawTools() {
	const tallest, labelled = 3.3, 2.7 // ems
	room := imgui.ContentRegionAvail()
	size := vec(room.X, max(min(tallest*p.em, (room.Y-p.em)/float32(len(tools))-2), 1))
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, vec(0, 2))
	defer imgui.PopStyleVar()
	for i, tool := range tools {
		if sandbox.Tool(i) == sandbox.BallTool {
			p.gap(0.2)
			imgui.Separator()
			p.gap(0.2)
		}
		clicked, color := p.face(button{label: tool.name, on: p.s.Tool() == sandbox.Tool(i), size: size})
		center := imgui.ItemRectMin().Add(size.Mul(0.5))
		if size.Y >= labelled*p.em {
			p.sized(nil, 0.8, func() { textAt(center.Add(vec(-textWidth(tool.name)/2, 0.9*p.em)), tool.name, color) })
			center.Y -= 0.45 * p.em
		}
		tool.icon.draw(center, min(1.5*p.em, size.Y), color)
		p.tip(fmt.Sprintf("%s (%d)\n%s", tool.name, (i+1)%10, tool.hint))
		if clicked {
			p.s.SetTool(sandbox.Tool(i))
		}
	}
}
