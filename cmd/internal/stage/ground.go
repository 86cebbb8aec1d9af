package stage

import (
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
	"github.com/go-gl/mathgl/mgl64"
)

// steepestGround is the least y of the normal of a surface that can be the ground: 50° of slope.
const steepestGround = 0.64

// ground is the flat face of an obstacle that most bodies start above, such as the bed of a table.
type ground struct {
	obstacle      rigid.ObstacleID
	point, normal mgl64.Vec3 // in the obstacle's axes
}

func (g ground) place(o rigid.Obstacle) (point, normal mgl64.Vec3) {
	turn := turnOf(o.Orientation)
	return o.Position.Add(turn.Rotate(g.point)), turn.Rotate(g.normal)
}

func (s *Stage) chooseGround(w *rigid.World) ground {
	var grounds []ground
	drops, beneath := slices.Repeat([]float64{math.Inf(1)}, len(s.sources)), make([]int, len(s.sources))
	for o := range w.Obstacles() {
		g, halfSize, ok := upperFace(o)
		if !ok {
			continue
		}
		grounds = append(grounds, g)
		back := turnOf(o.Orientation).Conjugate()
		for i, source := range s.sources {
			own := back.Rotate(source.Sub(o.Position))
			drop := own.Sub(g.point).Dot(g.normal)
			foot := own.Sub(g.normal.Mul(drop + g.point.Dot(g.normal)))
			within := math.Abs(foot[0]) <= halfSize[0] && math.Abs(foot[1]) <= halfSize[1] && math.Abs(foot[2]) <= halfSize[2]
			if within && drop >= 0 && drop < drops[i] {
				drops[i], beneath[i] = drop, len(grounds)
			}
		}
	}
	votes := make([]int, len(grounds)+1) // the first is for none
	for _, index := range beneath {
		votes[index]++
	}
	votes[0] = 0
	if best := slices.Index(votes, slices.Max(votes)); best > 0 {
		return grounds[best-1]
	}
	return ground{}
}

// upperFace returns the face of a plane, a box or a cylinder that bodies could rest on.
func upperFace(o rigid.Obstacle) (g ground, halfSize mgl64.Vec3, ok bool) {
	look := scenes.TagOf(o.Def.Tag).Look
	seeThrough := look.Hidden || look.Opacity > 0 && look.Opacity < 1 || look.Finish == scenes.Glass
	up := turnOf(o.Orientation).Conjugate().Rotate(mgl64.Vec3{0, 1, 0})
	g.obstacle = o.ID
	switch shape := o.Def.Shape.(type) {
	case rigid.Plane:
		g.normal, halfSize = shape.Normal.Normalize(), mgl64.Vec3{math.Inf(1), math.Inf(1), math.Inf(1)}
	case rigid.Cylinder:
		g.normal[1], halfSize = math.Copysign(1, up[1]), mgl64.Vec3{shape.Radius, shape.Length / 2, shape.Radius}
		g.point = g.normal.Mul(halfSize[1])
	case rigid.Box:
		slopes := []float64{math.Abs(up[0]), math.Abs(up[1]), math.Abs(up[2])}
		axis := slices.Index(slopes, slices.Max(slopes))
		g.normal[axis], halfSize = math.Copysign(1, up[axis]), shape.Size.Mul(0.5)
		g.point = g.normal.Mul(halfSize[axis])
		if shape.Hollow {
			g.point = g.point.Mul(-1)
		}
	}
	// A face that tumbles, or that comes and goes, will not do.
	steady := o.Def.AngularVelocity.Cross(turnOf(o.Orientation).Rotate(g.normal)).Len() < 1e-9 && o.Def.Period == rigid.Period{}
	return g, halfSize, steady && !seeThrough && g.normal.Dot(up) > steepestGround
}
