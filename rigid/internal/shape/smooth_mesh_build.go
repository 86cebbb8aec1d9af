package shape

import (
	"math"
)

// creaseCosine is that of the sharpest crease that is smoothed. It is just under 30°, so that rounding
// does not decide for a twelve-sided prism.
var creaseCosine = math.Cos(29.9 * math.Pi / 180)

const coplanarCosine = 1 - 1e-8 // within the rounding of an STL file

// NewSmoothMesh rounds off the mesh's gentle creases. It takes time in line with the triangles.
func NewSmoothMesh(m *Mesh) *SmoothMesh {
	s := &SmoothMesh{flat: m, patches: make([]patch, m.Len())}
	corners, faces := s.joinNeighbors()
	s.setNormals(corners, faces)
	boxes := make([]Bounds, m.Len())
	for i := range s.patches {
		s.shapePatch(int32(i))
		a, b, c := m.Corners(int32(i))
		bulge := s.patches[i].bulge
		boxes[i] = Around(a, bulge).Join(Around(b, bulge)).Join(Around(c, bulge))
	}
	s.tree = m.tree.refitted(boxes)
	s.shareCurvature()
	return s
}

// sets is a disjoint-set forest.
type sets []int32

func newSets(n int) sets {
	s := make(sets, n)
	for i := range s {
		s[i] = int32(i)
	}
	return s
}

func (s sets) find(i int32) int32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

func (s sets) join(i, j int32) { s[s.find(i)] = s.find(j) }

// joinNeighbors finds the smooth edges. It returns the corners, numbered 3·triangle + k, that share a
// normal, and the triangles that make one flat face.
func (s *SmoothMesh) joinNeighbors() (corners, faces sets) {
	m := s.flat
	type use struct{ count, first, second int32 } // the sides, numbered as the corners that they face
	edges := make(map[[2]int32]use, 3*m.Len()/2)
	ends := func(side int32) (from, to int32) { return side - side%3 + (side+1)%3, side - side%3 + (side+2)%3 }
	vertex := func(corner int32) int32 { return m.triangles[corner/3][corner%3] }
	key := func(side int32) [2]int32 {
		from, to := ends(side)
		return [2]int32{min(vertex(from), vertex(to)), max(vertex(from), vertex(to))}
	}
	for side := range int32(3 * m.Len()) {
		u := edges[key(side)]
		edges[key(side)] = use{u.count + 1, u.second, side}
		s.patches[side/3].across[side%3] = border
	}
	corners, faces = newSets(3*m.Len()), newSets(m.Len())
	for side := range int32(3 * m.Len()) {
		u := edges[key(side)]
		if u.count != 2 || u.second != side {
			continue
		}
		from, to := ends(side)
		otherTo, otherFrom := ends(u.first)
		cosine := m.normals[side/3].Dot(m.normals[u.first/3])
		if vertex(from) != vertex(otherFrom) { // they are wound opposite ways
			otherFrom, otherTo, cosine = otherTo, otherFrom, -cosine
		}
		if cosine > creaseCosine {
			s.patches[side/3].across[side%3], s.patches[u.first/3].across[u.first%3] = u.first/3, side/3
			corners.join(from, otherFrom)
			corners.join(to, otherTo)
		}
		if cosine > coplanarCosine {
			faces.join(side/3, u.first/3)
		}
	}
	return corners, faces
}

// shapePatch bows each edge into the parabola that suits the normals at its ends, as in Boubekeur and
// Alexa's Phong tessellation, at the strength that puts its middle on their circle.
func (s *SmoothMesh) shapePatch(triangle int32) {
	p, v, flat := &s.patches[triangle], s.corners(triangle), s.flat.normals[triangle]
	p.cone = 1
	var slopes [3]vec // the gradient of each corner's weight
	doubleArea := v[1].Sub(v[0]).Cross(v[2].Sub(v[0])).Len()
	for k := range 3 {
		i, j := (k+1)%3, (k+2)%3
		edge := v[j].Sub(v[i])
		p.bows[k] = p.normals[j].Scale(edge.Dot(p.normals[j])/2).AddScaled(p.normals[i], -edge.Dot(p.normals[i])/2)
		half := math.Sqrt((1 + p.normals[i].Dot(p.normals[j])) / 2) // the cosine of half their angle
		p.bows[k] = p.bows[k].Scale(2 / (half * (1 + half)))
		p.bulge, p.cone = max(p.bulge, p.bows[k].Len()/3), min(p.cone, p.normals[k].Dot(flat))
		slopes[k] = flat.Cross(edge).Scale(1 / doubleArea)
	}
	// The principal curvatures are the eigenvalues of the normal's gradient, made symmetric.
	x, y := flat.Tangents()
	var xx, xy, yy float64
	for k, normal := range p.normals {
		xx, yy = xx+normal.Dot(x)*slopes[k].Dot(x), yy+normal.Dot(y)*slopes[k].Dot(y)
		xy += (normal.Dot(x)*slopes[k].Dot(y) + normal.Dot(y)*slopes[k].Dot(x)) / 2
	}
	mean, spread := (xx+yy)/2, math.Hypot((xx-yy)/2, xy)
	p.hollow = [2]float64{max(0, spread-mean), max(0, spread+mean)}
}

// shareCurvature lets each patch know of a hollow next door, which a ball may reach within a substep.
func (s *SmoothMesh) shareCurvature() {
	own := make([][2]float64, len(s.patches))
	for i := range s.patches {
		own[i] = s.patches[i].hollow
	}
	for i := range s.patches {
		p := &s.patches[i]
		for _, next := range p.across {
			if next == border {
				continue
			}
			front, back := own[next][0], own[next][1]
			if s.flat.normals[i].Dot(s.flat.normals[next]) < 0 {
				front, back = back, front
			}
			p.hollow = [2]float64{max(p.hollow[0], front), max(p.hollow[1], back)}
		}
	}
}
