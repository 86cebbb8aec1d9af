package shape

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/convex"
	"github.com/carom-sim/carom/rigid/internal/curve"
)

const (
	facetsRound = 128                       // to a circle of a lathe
	facetsPipe  = 32                        // to that of a rail, a pipe or a trough
	facetTurn   = 2 * math.Pi / facetsRound // the most that a curve turns along a facet
)

// ForSolids returns a shape as solids meet it: a *Plane, *Room, *Bowl, *Convex or *Mesh. The thin, curved
// surfaces have no convex pieces but facets.
func ForSolids(s Shape) Shape {
	switch s := s.(type) {
	case *Box:
		return &Convex{Solid: convex.NewBox(s.Half)}
	case *Capsule:
		return &Convex{Solid: convex.NewCapsule(s.From, s.To, s.Radius)}
	case *SmoothMesh:
		return s.flat
	case *Lathe:
		return latheFacets(s.profile)
	case *SmoothLathe:
		var profile []vec
		eachStation(s.profile.middle, nil, func(piece int, share float64) {
			point, _, _ := s.profile.middle[piece].At(share)
			profile = append(profile, point)
		})
		return latheFacets(profile)
	case *Track:
		return s.facets()
	}
	return s
}

// grid gathers sheets of quadrilaterals.
type grid struct {
	vertices  []vec
	triangles [][3]int32
}

func (g *grid) add(rows, columns int, at func(row, column int) vec) {
	first := int32(len(g.vertices))
	for row := range rows {
		for column := range columns {
			g.vertices = append(g.vertices, at(row, column))
			if k, above := first+int32(row*columns+column), int32(columns); row > 0 && column > 0 {
				g.triangles = append(g.triangles, [3]int32{k, k - 1, k - above - 1}, [3]int32{k, k - above - 1, k - above})
			}
		}
	}
}

func latheFacets(profile []vec) *Mesh {
	var g grid
	g.add(len(profile), facetsRound+1, func(row, column int) vec {
		sin, cos := math.Sincos(facetTurn * float64(column%facetsRound))
		return vec{X: profile[row].X * cos, Y: profile[row].Y, Z: profile[row].X * sin}
	})
	return NewMesh(g.vertices, g.triangles)
}

// eachStation visits places along a curve between which neither it nor its side turns by more than facetTurn.
func eachStation(pieces, sides []curve.Cubic, visit func(piece int, share float64)) {
	var last [2]vec
	for piece := range pieces {
		const looks = 16
		for n := range looks {
			var now [2]vec
			_, now[0], _ = pieces[piece].At(float64(n) / looks)
			if sides != nil {
				now[1], _, _ = sides[piece].At(float64(n) / looks)
			}
			now[0], _ = now[0].Direction()
			if max(now[0].Sub(last[0]).Len(), now[1].Sub(last[1]).Len()) > facetTurn/2 {
				visit(piece, float64(n)/looks)
				last = now
			}
		}
	}
	visit(len(pieces)-1, 1)
}

func (t *Track) facets() *Mesh {
	var stations [][3]vec
	eachStation(t.Curve.Pieces, t.Sides, func(piece int, share float64) {
		point, right, up := t.Station(piece, share)
		stations = append(stations, [3]vec{point, right, up})
	})
	var g grid
	arc := func(aside float64, facets int) {
		g.add(len(stations), facets+1, func(row, column int) vec {
			sin, cos := math.Sincos(2 * math.Pi * float64(column%facetsPipe) / facetsPipe)
			return stations[row][0].AddScaled(stations[row][1], aside+t.radius*cos).AddScaled(stations[row][2], -t.radius*sin)
		})
	}
	switch t.section {
	case Strip:
		g.add(len(stations), 2, func(row, column int) vec {
			return stations[row][0].AddScaled(stations[row][1], t.half*float64(2*column-1))
		})
	case Rails:
		arc(-t.half, facetsPipe)
		arc(t.half, facetsPipe)
	case Pipe:
		arc(0, facetsPipe)
	case Trough:
		arc(0, facetsPipe/2)
	}
	return NewMesh(g.vertices, g.triangles)
}
