package manifold

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/convex"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/store"
)

// Side is one of the two things that may touch, at one time.
type Side struct {
	Solid   *convex.Solid // or nil for a surface or a wall, which only side B may be
	Surface Surface
	Wall    Feature // Flat or Hollow, in the side's own axes

	Position       vec // of the origin of its axes
	Turn           geom.Quat
	Velocity, Spin vec // the velocity is that of the origin
}

func (s *Side) velocityAt(point vec) vec { return s.Velocity.Add(s.Spin.Cross(point.Sub(s.Position))) }

// placed is a side with its axes and its vertices worked out.
type placed struct {
	Side
	box      Box // has its axes, and if it is a box its size
	vertices []vec

	rings []Feature // the corners and rims that may touch
	lines []line    // likewise the edges and round sides
}

// line is a ruled feature with its ends.
type line struct {
	Feature
	from, to    Feature // the balls at its ends
	left, right vec     // of an edge: into each face beside it
}

// bears reports whether the line is what its solid leads with, along one of its normals.
func (l *line) bears(out vec) bool { return out.Dot(l.left) <= 1e-12 && out.Dot(l.right) <= 1e-12 }

// ballAt returns the ball that touches the line this share of the way along it.
func (l *line) ballAt(share float64) Feature {
	return ball(l.from.At.AddScaled(l.to.At.Sub(l.from.At), share), l.from.Round+share*(l.to.Round-l.from.Round))
}

func (p *placed) place(s *Side) {
	p.Solid, p.Surface, p.Wall, p.vertices = s.Solid, s.Surface, s.Wall, p.vertices[:0]
	p.Position, p.Turn, p.Velocity, p.Spin = s.Position, s.Turn, s.Velocity, s.Spin
	p.box.Turn(s.Turn)
	if p.isBox() {
		p.box.Half[0], p.box.Half[1], p.box.Half[2] = s.Solid.Vertices[7].X, s.Solid.Vertices[7].Y, s.Solid.Vertices[7].Z
	}
}

func (p *placed) isBox() bool { return p.Solid != nil && p.Solid.IsBox }

// placeVertices must follow place, except between two boxes.
func (p *placed) placeVertices() {
	if p.isBox() {
		store.Resize(&p.vertices, 8)
		b := &p.box
		setCorners((*[8]vec)(p.vertices), p.Position, b.Axes[0].Scale(b.Half[0]), b.Axes[1].Scale(b.Half[1]), b.Axes[2].Scale(b.Half[2]))
	} else if p.Solid != nil {
		for _, v := range p.Solid.Vertices {
			p.vertices = append(p.vertices, p.Position.Add(p.turned(v)))
		}
	}
}

func (p *placed) turned(v vec) vec {
	x, y, z := &p.box.Axes[0], &p.box.Axes[1], &p.box.Axes[2]
	return vec{X: x.X*v.X + y.X*v.Y + z.X*v.Z, Y: x.Y*v.X + y.Y*v.Y + z.Y*v.Z, Z: x.Z*v.X + y.Z*v.Y + z.Z*v.Z}
}

func (p *placed) unturned(v vec) vec {
	return vec{X: p.box.Axes[0].Dot(v), Y: p.box.Axes[1].Dot(v), Z: p.box.Axes[2].Dot(v)}
}

// core returns the furthest point along any vector, leaving out a capsule's radius.
func (p *placed) core(way vec) vec {
	if p.Solid.IsBox {
		own, half := p.unturned(way), &p.box.Half
		return p.Position.Add(p.turned(vec{X: math.Copysign(half[0], own.X), Y: math.Copysign(half[1], own.Y), Z: math.Copysign(half[2], own.Z)}))
	}
	if p.Solid.Kind == convex.Frustum {
		return p.Position.Add(p.turned(p.Solid.CoreSupport(p.unturned(way))))
	}
	best, most := 0, math.Inf(-1)
	for k, v := range p.vertices {
		if along := v.Dot(way); along > most {
			best, most = k, along
		}
	}
	return p.vertices[best]
}

func (p *placed) support(out vec) vec { return p.core(out).AddScaled(out, p.Solid.Radius) }

// rim returns end 0 or 1 of a frustum, with its axis pointing outwards. A cone's apex has no radius.
func (p *placed) rim(end int) Feature {
	if end == 0 {
		return Feature{At: p.Position.AddScaled(p.box.Axes[1], -p.Solid.Half), Axis: p.box.Axes[1].Neg(), Radius: p.Solid.Base}
	}
	return Feature{At: p.Position.AddScaled(p.box.Axes[1], p.Solid.Half), Axis: p.box.Axes[1], Radius: p.Solid.Top}
}

// flank returns the round side of a capsule or a frustum, as the envelope of balls on its axis.
func (p *placed) flank() (l line, has bool) {
	switch s := p.Solid; s.Kind {
	case convex.Capsule:
		axis, length := p.vertices[1].Sub(p.vertices[0]).Direction()
		l.from, l.to, l.Axis, has = ball(p.vertices[0], s.Radius), ball(p.vertices[1], s.Radius), axis, length > 0
	case convex.Frustum:
		out, up := s.Slope()
		l.from = ball(p.Position.AddScaled(p.box.Axes[1], -s.Half-s.Base*up/out), s.Base/out)
		l.to = ball(p.Position.AddScaled(p.box.Axes[1], s.Half-s.Top*up/out), s.Top/out)
		l.Axis, l.Slope, has = p.box.Axes[1], up, true
	}
	l.Kind, l.At, l.Round = Ruled, l.from.At, l.from.Round
	return l, has
}

func (p *placed) edge(e *convex.Edge) line {
	along, from := p.turned(e.Along), p.vertices[e.From]
	return line{
		Feature{Kind: Ruled, At: from, Axis: along}, ball(from, 0), ball(p.vertices[e.To], 0),
		p.turned(p.Solid.Faces[e.Left].Normal).Cross(along), along.Cross(p.turned(p.Solid.Faces[e.Right].Normal)),
	}
}

// faces returns how many flat faces the solid has.
func (p *placed) faces() int {
	if p.Solid.Kind == convex.Frustum {
		return 1 + geom.Bit(p.Solid.Top > 0)
	}
	return len(p.Solid.Faces)
}

func (p *placed) face(k int) Feature {
	if p.Solid.Kind == convex.Frustum {
		rim := p.rim(k)
		return Feature{Kind: Flat, At: rim.At, Axis: rim.Axis}
	}
	normal := p.turned(p.Solid.Faces[k].Normal)
	return Feature{Kind: Flat, At: p.Position.AddScaled(normal, p.Solid.Faces[k].Offset), Axis: normal}
}

// facing returns the face whose normal is nearest to a direction, and the cosine between them.
func (p *placed) facing(out vec) (face int, cos float64) {
	own := p.unturned(out)
	if p.Solid.Kind == convex.Frustum {
		if own.Y > 0 && p.Solid.Top > 0 {
			return 1, own.Y
		}
		return 0, -own.Y
	}
	if p.Solid.IsBox {
		along := own.X
		if math.Abs(own.Y) > math.Abs(along) {
			face, along = 2, own.Y
		}
		if math.Abs(own.Z) > math.Abs(along) {
			face, along = 4, own.Z
		}
		return face + geom.Bit(along > 0), math.Abs(along)
	}
	cos = -1
	for k := range p.Solid.Faces {
		if along := p.Solid.Faces[k].Normal.Dot(own); along > cos {
			face, cos = k, along
		}
	}
	return face, cos
}

// list finds the rings and lines. Those of a polytope must reach a level along a direction.
func (p *placed) list(way vec, level float64) {
	p.rings, p.lines = p.rings[:0], p.lines[:0]
	if flank, has := p.flank(); has {
		p.lines = append(p.lines, flank)
	}
	if p.Solid.Kind == convex.Frustum {
		p.rings = append(p.rings, p.rim(0), p.rim(1))
	}
	for _, v := range p.vertices {
		if p.Solid.Kind == convex.Capsule || v.Dot(way) >= level {
			p.rings = append(p.rings, ball(v, p.Solid.Radius))
		}
	}
	for k := range p.Solid.Edges {
		if e := &p.Solid.Edges[k]; p.vertices[e.From].Dot(way) >= level || p.vertices[e.To].Dot(way) >= level {
			p.lines = append(p.lines, p.edge(e))
		}
	}
}
