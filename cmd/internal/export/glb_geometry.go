package export

import (
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid"
	"github.com/go-gl/mathgl/mgl64"
)

// sides is how many flat faces stand for a circle.
const sides = 48

// geometry is triangles, anticlockwise from outside.
type geometry struct {
	points, normals [][3]float32
	indices         []uint32
}

func (g *geometry) bounds() (low, high [3]float32) {
	low, high = g.points[0], g.points[0]
	for _, p := range g.points {
		for i := range p {
			low[i], high[i] = min(low[i], p[i]), max(high[i], p[i])
		}
	}
	return low, high
}

func (g *geometry) move(turn mgl64.Quat, shift mgl64.Vec3) *geometry {
	double := func(v [3]float32) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
	for i := range g.points {
		g.points[i] = single(turn.Rotate(double(g.points[i])).Add(shift))
	}
	for i := range g.normals {
		g.normals[i] = single(turn.Rotate(double(g.normals[i])))
	}
	return g
}

// addFace adds a flat, convex face.
func (g *geometry) addFace(corners ...mgl64.Vec3) {
	first := uint32(len(g.points))
	for i, corner := range corners {
		if g.points = append(g.points, single(corner)); i >= 2 {
			g.indices = append(g.indices, first, first+uint32(i)-1, first+uint32(i))
		}
	}
}

// addSheet adds a smooth surface of rows × columns points.
func (g *geometry) addSheet(rows, columns int, at func(row, column int) (point, normal mgl64.Vec3)) {
	for row := range rows {
		for column := range columns {
			point, normal := at(row, column)
			here := uint32(len(g.points))
			g.points, g.normals = append(g.points, single(point)), append(g.normals, single(normal.Normalize()))
			if below := here - uint32(columns); row > 0 && column > 0 {
				g.indices = append(g.indices, below-1, below, here, below-1, here, here-1)
			}
		}
	}
}

// outline is a point of a curve to revolve, and its normal, each as radius and height.
type outline struct{ at, normal mgl64.Vec2 }

// arc is the part of a circle about (0, height) between two latitudes, in degrees.
func arc(from, to, radius, height float64) (curve []outline) {
	steps := math.Ceil((to - from) / 360 * sides)
	for i := 0.0; i <= steps; i++ {
		sin, cos := math.Sincos(mgl64.DegToRad(from + (to-from)*i/steps))
		curve = append(curve, outline{mgl64.Vec2{radius * cos, height + radius*sin}, mgl64.Vec2{cos, sin}})
	}
	return curve
}

// revolve turns curves about Y.
func revolve(curves ...[]outline) *geometry {
	g := &geometry{}
	for _, curve := range curves {
		g.addSheet(len(curve), sides+1, func(row, column int) (mgl64.Vec3, mgl64.Vec3) {
			sin, cos := math.Sincos(2 * math.Pi * float64(column) / sides)
			p, n := curve[row].at, curve[row].normal
			return mgl64.Vec3{p[0] * sin, p[1], p[0] * cos}, mgl64.Vec3{n[0] * sin, n[1], n[0] * cos}
		})
	}
	return g
}

// lathe keeps the creases of a profile sharp, as the bodies meet them.
func lathe(profile []mgl64.Vec2) *geometry {
	var curves [][]outline
	for i := 1; i < len(profile); i++ {
		along := profile[i].Sub(profile[i-1])
		normal := mgl64.Vec2{along[1], -along[0]}
		if along.Len() == 0 {
			normal[0] = 1
		}
		curves = append(curves, []outline{{profile[i-1], normal}, {profile[i], normal}})
	}
	return revolve(curves...)
}

// coil is a spring of radius 1 from the origin to 1 along Y.
func coil() *geometry {
	const turns, stepsPerTurn, wireSides, wire = 12, 16, 6, 0.14
	g := &geometry{}
	g.addSheet(turns*stepsPerTurn+1, wireSides+1, func(row, column int) (mgl64.Vec3, mgl64.Vec3) {
		along := float64(row) / (turns * stepsPerTurn)
		sin, cos := math.Sincos(2 * math.Pi * turns * along)
		up, out := math.Sincos(-2 * math.Pi * float64(column) / wireSides)
		radius := min(1, 2*turns*min(along, 1-along)) + wire*out // the ends come in to the axis
		return mgl64.Vec3{radius * sin, along + up*wire/turns, radius * cos}, mgl64.Vec3{out * sin, up / turns, out * cos}
	})
	return g
}

func obstacleGeometry(shape rigid.Shape, reach float64) *geometry {
	g, up := &geometry{}, mgl64.Vec3{0, 1, 0}
	switch shape := shape.(type) {
	case rigid.Plane:
		g.addFace(mgl64.Vec3{-reach, 0, -reach}, mgl64.Vec3{-reach, 0, reach}, mgl64.Vec3{reach, 0, reach}, mgl64.Vec3{reach, 0, -reach})
		g.move(between(up, shape.Normal.Normalize()), mgl64.Vec3{})
	case rigid.Box:
		for face := range 6 {
			var out, u, v mgl64.Vec3
			axis, sign := face/2, float64(face%2*2-1)
			out[axis], u[(axis+1)%3], v[(axis+2)%3] = sign*shape.Size[axis]/2, sign*shape.Size[(axis+1)%3]/2, shape.Size[(axis+2)%3]/2
			g.addFace(out.Sub(u).Sub(v), out.Add(u).Sub(v), out.Add(u).Add(v), out.Sub(u).Add(v))
		}
	case rigid.Sphere:
		g = revolve(arc(-90, 90, shape.Radius, 0))
	case rigid.Capsule:
		axis, turn := shape.To.Sub(shape.From), mgl64.QuatIdent()
		if axis.Len() > 0 {
			turn = between(up, axis.Normalize())
		}
		g = revolve(slices.Concat(arc(-90, 0, shape.Radius, 0), arc(0, 90, shape.Radius, axis.Len()))).move(turn, shape.From)
	case rigid.Lathe:
		g = lathe(shape.Profile)
	case *rigid.Mesh:
		for i := range shape.Len() {
			corners := shape.Triangle(i)
			g.addFace(corners[:]...)
		}
	}
	return g
}
