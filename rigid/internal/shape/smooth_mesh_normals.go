package shape

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/curve"
	"github.com/carom-sim/carom/rigid/internal/geom"
)

const (
	// A flat face with over this many times the area of its neighbour keeps its own normal, and so
	// stays flat, as a floor beside a fillet does.
	largeFace = 4
	fitSweeps = 6
)

// fan is the corners at one vertex that are smoothly joined.
type fan struct {
	normal   vec     // on the side of its first triangle's
	smallest float64 // area of a flat face in it
	flat     bool    // its normal is that of one face, and says nothing of the curve beside it
	pointed  bool    // it is the tip of a cone, with gentle creases all round but no normal of its own
}

// fans finds the fan of each corner.
type fans struct {
	mesh    *Mesh
	corners sets
	all     []fan // by the corner that stands for each
}

// of also returns −1 if the corner's triangle is wound against the fan, and otherwise 1.
func (f *fans) of(corner int32) (*fan, float64) {
	first := f.corners.find(corner)
	return &f.all[first], math.Copysign(1, f.mesh.normals[corner/3].Dot(f.mesh.normals[first/3]))
}

// edge returns the way from a corner to the next or the last of its triangle, and that corner.
func (f *fans) edge(corner, onward int32) (vec, int32) {
	t, k := &f.mesh.triangles[corner/3], (corner+onward)%3
	return f.mesh.vertices[t[k]].Sub(f.mesh.vertices[t[corner%3]]), corner - corner%3 + k
}

func (s *SmoothMesh) setNormals(corners, faces sets) {
	f := fans{s.flat, corners, make([]fan, len(corners))}
	f.average(faces)
	for range fitSweeps {
		f.fit()
	}
	for corner := range int32(len(corners)) {
		own, side := f.of(corner)
		p, k := &s.patches[corner/3], corner%3
		p.normals[k] = own.normal.Scale(side)
		if own.pointed {
			p.normals[k], p.across[(k+1)%3], p.across[(k+2)%3] = s.flat.normals[corner/3], border, border
		}
	}
}

// average gives each fan the mean normal of its triangles. They count by their angle there, so it does
// not matter how a face was cut up.
func (f *fans) average(faces sets) {
	m, count := f.mesh, int32(len(f.corners))
	areas := make([]float64, m.Len())
	for i := range int32(m.Len()) {
		a, b, c := m.Corners(i)
		areas[faces.find(i)] += b.Sub(a).Cross(c.Sub(a)).Len()
	}
	for corner := range count {
		own, _ := f.of(corner)
		if area := areas[faces.find(corner/3)]; own.smallest == 0 || area < own.smallest {
			own.smallest = area
		}
	}
	for corner := range count {
		own, side := f.of(corner)
		next, _ := f.edge(corner, 1)
		last, _ := f.edge(corner, 2)
		size := max(1, areas[faces.find(corner/3)]/(largeFace*own.smallest))
		own.normal = own.normal.AddScaled(m.normals[corner/3], side*curve.Angle(next, last)*size*size*size)
		own.flat = own.flat || size > 1
	}
	for corner := range count {
		own, side := f.of(corner)
		own.normal, _ = own.normal.Direction()
		cosine := side * own.normal.Dot(m.normals[corner/3])
		own.pointed = own.pointed || cosine < creaseCosine
		own.flat = own.flat || own.pointed || cosine > coplanarCosine
	}
}

// fit turns the normals so that those at the ends of each edge lean equally from it, as on any smooth
// surface they do to third order. A mean alone leans one way all down a helix, and would brake a ball.
// Each fan takes half of its least-squares step, since the other ends take the rest.
func (f *fans) fit() {
	const stiffness = 0.1 // holds a normal that its edges leave free
	matrices, misses := make([]geom.Sym, len(f.all)), make([]vec, len(f.all))
	for corner := range int32(len(f.all)) {
		own, side := f.of(corner)
		for onward := int32(1); onward <= 2 && !own.flat; onward++ {
			edge, end := f.edge(corner, onward)
			if other, otherSide := f.of(end); !other.flat {
				way, _ := edge.Direction()
				i, across, lean := f.corners.find(corner), way.Across(own.normal), own.normal.AddScaled(other.normal, side*otherSide).Dot(way)
				matrices[i], misses[i] = matrices[i].AddScaled(geom.Outer(across), 1), misses[i].AddScaled(across, lean)
			}
		}
	}
	for i, miss := range misses {
		if !miss.IsZero() {
			inverse := matrices[i].AddScaled(geom.Uniform(stiffness), 1).Inverse()
			f.all[i].normal, _ = f.all[i].normal.AddScaled(inverse.Apply(miss), -0.5).Direction()
		}
	}
}
