package export

import (
	"math"

	"github.com/carom-sim/carom/cmd/internal/shapes"
	"github.com/carom-sim/carom/render/facets"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// geometry is a surface as glTF stores it. One with no normals is shaded flat.
type geometry struct {
	points, normals [][3]float32
	indices         []uint32
}

func geometryOf(s facets.Surface) *geometry {
	g := &geometry{indices: s.Indices}
	for _, v := range s.Vertices {
		g.points = append(g.points, v.Position)
		if v.Normal != (mgl32.Vec3{}) {
			g.normals = append(g.normals, v.Normal)
		}
	}
	return g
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

// belts returns the parts of the unit sphere between pairs of latitudes, in degrees, turned.
func belts(turn mgl64.Quat, latitudes ...[2]float64) facets.Surface {
	s := facets.Surface{Scale: 1}
	for _, belt := range latitudes {
		s.Revolve(facets.Arc(belt[0], belt[1], 1, 0, shapes.Sides), shapes.Sides)
	}
	s.Move(turn, mgl64.Vec3{})
	return s
}

// coil is a spring of radius 1 from the origin to 1 along Y.
func coil() facets.Surface {
	const turns, stepsPerTurn, wireSides, wire = 12, 16, 6, 0.14
	g := facets.Surface{Scale: 1}
	g.AddSheet(turns*stepsPerTurn+1, wireSides+1, func(row, column int) (mgl64.Vec3, mgl64.Vec3) {
		along := float64(row) / (turns * stepsPerTurn)
		sin, cos := math.Sincos(2 * math.Pi * turns * along)
		up, out := math.Sincos(-2 * math.Pi * float64(column) / wireSides)
		radius := min(1, 2*turns*min(along, 1-along)) + wire*out // the ends come in to the axis
		return mgl64.Vec3{radius * sin, along + up*wire/turns, radius * cos}, mgl64.Vec3{out * sin, up / turns, out * cos}
	})
	return g
}
