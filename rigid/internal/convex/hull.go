package convex

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
)

// MaxVertices is the most that a hull may have.
const MaxVertices = 1024

// Lengths are shares of the distance across the points.
const (
	coplanar = 1e-6 // points this near a face lie in it, which allows for files of 32-bit numbers
	flat     = 1e-5 // a hull must be thicker than this
)

// ErrFlat is for points that hold no volume.
var ErrFlat = errors.New("lie in one plane, so their hull is flat: give it a thickness")

// facet is a triangle of a hull that is being built.
type facet struct {
	corners [3]int32
	normal  vec
	area    float64
	outside []vec // points that it is nearer to taking in than any other facet
	gone    bool
}

type hullBuilder struct {
	points    []vec
	facets    []facet
	facetOf   map[[2]int32]int // by directed edge
	tolerance float64
}

// NewHull returns the convex hull of four or more finite points, by Quickhull. Triangles that lie in
// one plane are joined into one face.
func NewHull(points []vec) (*Solid, error) {
	h, err := startHull(points)
	if err != nil {
		return nil, err
	}
	tooMany := fmt.Errorf("make a hull of more than %d vertices: simplify the model", MaxVertices)
	for k := 0; k < len(h.facets); k++ {
		if len(h.facets[k].outside) > 0 {
			h.grow(k)
		}
		if len(h.facetOf) > 2*6*MaxVertices { // a vertex has six directed edges, and a few are swallowed later
			return nil, tooMany
		}
	}
	s, closed := h.polytope(h.tolerance)
	if !closed {
		s, _ = h.polytope(-1)
	}
	if len(s.Vertices) > MaxVertices {
		return nil, tooMany
	}
	return s, nil
}

func furthest(points []vec, distance func(vec) float64) (best vec, most float64) {
	most = math.Inf(-1)
	for _, p := range points {
		if d := distance(p); d > most {
			best, most = p, d
		}
	}
	return best, most
}

// startHull makes a large tetrahedron of the points.
func startHull(points []vec) (*hullBuilder, error) {
	a, _ := furthest(points, func(p vec) float64 { return p.Sub(points[0]).Len2() })
	b, across := furthest(points, func(p vec) float64 { return p.Sub(a).Len() })
	along, _ := b.Sub(a).Direction()
	c, width := furthest(points, func(p vec) float64 { return p.Sub(a).Across(along).Len() })
	normal, _ := along.Cross(c.Sub(a)).Direction()
	d, height := furthest(points, func(p vec) float64 { return math.Abs(p.Sub(a).Dot(normal)) })
	if !(min(width, height) > flat*across) {
		return nil, ErrFlat
	}
	if d.Sub(a).Dot(normal) > 0 {
		b, c = c, b
	}
	h := &hullBuilder{points: []vec{a, b, c, d}, facetOf: map[[2]int32]int{}, tolerance: coplanar * across}
	for _, corners := range [...][3]int32{{0, 1, 2}, {1, 0, 3}, {2, 1, 3}, {0, 2, 3}} {
		h.add(corners)
	}
	h.share(points, 0)
	return h, nil
}

func (h *hullBuilder) add(corners [3]int32) {
	a := h.points[corners[0]]
	normal, area := h.points[corners[1]].Sub(a).Cross(h.points[corners[2]].Sub(a)).Direction()
	for n := range corners {
		h.facetOf[[2]int32{corners[n], corners[(n+1)%3]}] = len(h.facets)
	}
	h.facets = append(h.facets, facet{corners: corners, normal: normal, area: area})
}

func (h *hullBuilder) height(f *facet, p vec) float64 {
	return f.normal.Dot(p.Sub(h.points[f.corners[0]]))
}

// share gives each point to a facet that it is outside, among those from first on.
func (h *hullBuilder) share(points []vec, first int) {
	for _, p := range points {
		for k := first; k < len(h.facets); k++ {
			if f := &h.facets[k]; h.height(f, p) > h.tolerance && h.sees(f, p) {
				f.outside = append(f.outside, p)
				break
			}
		}
	}
}

// grow takes in the point that is furthest outside a facet, in place of all the facets that it sees.
func (h *hullBuilder) grow(start int) {
	eye, _ := furthest(h.facets[start].outside, func(p vec) float64 { return h.height(&h.facets[start], p) })
	h.points, h.facets[start].gone = append(h.points, eye), true
	var horizon [][2]int32
	var orphans []vec
	for seen := []int{start}; len(seen) > 0; seen = seen[1:] {
		f := &h.facets[seen[0]]
		orphans, f.outside = append(orphans, f.outside...), nil
		for n, from := range f.corners {
			to := f.corners[(n+1)%3]
			k, there := h.facetOf[[2]int32{to, from}]
			switch beyond := &h.facets[k]; {
			case !there || beyond.gone:
			case h.sees(beyond, eye):
				beyond.gone, seen = true, append(seen, k)
			default:
				horizon = append(horizon, [2]int32{from, to})
			}
			delete(h.facetOf, [2]int32{from, to})
		}
	}
	first := len(h.facets)
	for _, edge := range horizon {
		h.add([3]int32{edge[0], edge[1], int32(len(h.points) - 1)})
	}
	h.share(orphans, first)
}

// sees reports whether p is outside a facet's plane. It is exact, as one wrong answer can tear the hull.
func (h *hullBuilder) sees(f *facet, p vec) bool {
	a, b, c := h.points[f.corners[0]], h.points[f.corners[1]], h.points[f.corners[2]]
	u, v, w := b.Sub(a), c.Sub(a), p.Sub(a)
	if volume := u.Cross(v).Dot(w); math.Abs(volume) > 1e-14*u.SumAbs()*v.SumAbs()*w.SumAbs() {
		return volume > 0
	}
	from := func(q vec, axis int) *big.Rat {
		return new(big.Rat).Sub(new(big.Rat).SetFloat64(q.Axis(axis%3)), new(big.Rat).SetFloat64(a.Axis(axis%3)))
	}
	times := func(x, y *big.Rat) *big.Rat { return x.Mul(x, y) }
	volume := new(big.Rat)
	for k := range 3 {
		minor := times(from(b, k+1), from(c, k+2))
		volume.Add(volume, times(minor.Sub(minor, times(from(b, k+2), from(c, k+1))), from(p, k)))
	}
	return volume.Sign() > 0
}

// polytope joins facets into faces, and keeps the points at which three or more of those meet.
func (h *hullBuilder) polytope(tolerance float64) (s *Solid, closed bool) {
	patches, normals := h.patches(tolerance)
	meeting := make([]int, len(h.points))
	for _, patch := range patches {
		for _, p := range patch {
			meeting[p]++
		}
	}
	var vertices []vec
	number := make([]int32, len(h.points))
	for p, count := range meeting {
		if count >= 3 {
			number[p], vertices = int32(len(vertices)), append(vertices, h.points[p])
		}
	}
	for k, patch := range patches {
		corners := slices.DeleteFunc(patch, func(p int32) bool { return meeting[p] < 3 })
		if len(corners) < 3 {
			return nil, false
		}
		for n, p := range corners {
			corners[n] = number[p]
		}
		if len(corners) > 3 || tolerance >= 0 {
			sortAround(corners, vertices, normals[k])
		}
		patches[k] = corners
	}
	return newPolytope(vertices, patches)
}

// patches spreads from each large facet over those that lie in its plane, and lists their points.
func (h *hullBuilder) patches(tolerance float64) (patches [][]int32, normals []vec) {
	taken, order := make([]bool, len(h.facets)), make([]int, len(h.facets))
	for k := range order {
		order[k], taken[k] = k, h.facets[k].gone
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(h.facets[b].area, h.facets[a].area) })
	for _, seed := range order {
		if taken[seed] {
			continue
		}
		var patch []int32
		off := func(p int32) bool { return math.Abs(h.height(&h.facets[seed], h.points[p])) > tolerance }
		taken[seed] = true
		for queue := []int{seed}; len(queue) > 0; queue = queue[1:] {
			corners := h.facets[queue[0]].corners
			for n, from := range corners {
				if !slices.Contains(patch, from) {
					patch = append(patch, from)
				}
				if k := h.facetOf[[2]int32{corners[(n+1)%3], from}]; !taken[k] && !slices.ContainsFunc(h.facets[k].corners[:], off) {
					taken[k], queue = true, append(queue, k)
				}
			}
		}
		patches, normals = append(patches, patch), append(normals, h.facets[seed].normal)
	}
	return patches, normals
}

// sortAround puts the corners of a convex face in anticlockwise order.
func sortAround(corners []int32, vertices []vec, normal vec) {
	var middle vec
	for _, c := range corners {
		middle = middle.AddScaled(vertices[c], 1/float64(len(corners)))
	}
	x, y := normal.Tangents()
	angle := func(c int32) float64 {
		return math.Atan2(vertices[c].Sub(middle).Dot(y), vertices[c].Sub(middle).Dot(x))
	}
	slices.SortFunc(corners, func(a, b int32) int { return cmp.Compare(angle(a), angle(b)) })
}
