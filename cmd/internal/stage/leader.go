package stage

import (
	"cmp"
	"math"

	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
	"github.com/go-gl/mathgl/mgl64"
)

// chaseRate is how quickly the camera closes on the leader, in radians a second shown. It is slow
// enough to smooth over a bounce or a change of the lead.
const chaseRate = 5

// leaderIn returns where the body is that has got furthest, of those that the scene's camera names.
func leaderIn(w *rigid.World, scene *scenes.Scene) (position mgl64.Vec3, found bool) {
	if len(scene.Camera.Leader) == 0 {
		return position, false
	}
	way := cmp.Or(scene.Camera.Along, scene.Gravity, mgl64.Vec3{1, 0, 0})
	for body := range w.Bodies() {
		if (!found || body.Position.Dot(way) > position.Dot(way)) && scenes.Matches(scene.Camera.Leader, body.Name) {
			position, found = body.Position, true
		}
	}
	return position, found
}

// chase is a point that the leader pulls on a critically damped spring.
type chase struct {
	begun                    bool
	shown                    float64 // the time of the rest, in seconds shown
	position, velocity, goal mgl64.Vec3
}

// observe moves on to the world's time. After a rewind it starts afresh, at the leader.
func (c *chase) observe(w *rigid.World, scene *scenes.Scene) {
	shown := scene.Playback.Shown(w.Time())
	goal, found := leaderIn(w, scene)
	if found && (!c.begun || shown < c.shown || shown-c.shown > 1) {
		*c = chase{begun: true, shown: shown, position: goal, goal: goal}
	}
	c.position, c.velocity = c.after(shown - c.shown)
	c.shown = shown
	if found {
		c.goal = goal
	}
}

func (c *chase) after(seconds float64) (position, velocity mgl64.Vec3) {
	offset, decay := c.position.Sub(c.goal), math.Exp(-chaseRate*seconds)
	swing := c.velocity.Add(offset.Mul(chaseRate)).Mul(seconds)
	return c.goal.Add(offset.Add(swing).Mul(decay)), c.velocity.Sub(swing.Mul(chaseRate)).Mul(decay)
}

// at returns the point at some seconds shown, which may be past the last observed, or nil if there has been no leader.
func (c *chase) at(shown float64) *mgl64.Vec3 {
	if !c.begun {
		return nil
	}
	position, _ := c.after(shown - c.shown)
	return &position
}

// alongOnly returns the part of the camera's move that the scene allows.
func (s *Stage) alongOnly(move mgl64.Vec3) mgl64.Vec3 {
	if way := s.scene.Camera.Along; way != (mgl64.Vec3{}) {
		return way.Mul(move.Dot(way) / way.LenSqr())
	}
	return move
}
