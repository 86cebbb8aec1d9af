package scenes

// This file turns the keys of a solid body into rigid's shapes, and back.

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes/internal/decode"
	"github.com/carom-sim/carom/scenes/internal/tree"
	"github.com/go-gl/mathgl/mgl64"
)

// Part is one solid of a compound body.
type Part struct {
	Shape       string       `key:"shape" choices:"sphere box cylinder capsule cone hull" doc:"Its form. Default: a sphere."`
	Size        mgl64.Vec3   `key:"size" only:"box" unit:"m" range:"(0,)" required:"" doc:"The full lengths of the sides."`
	Radius      float64      `key:"radius" only:"sphere cylinder capsule cone" unit:"m" range:"(0,)" doc:"Default: 5 cm."`
	InnerRadius float64      `key:"inner_radius" only:"cylinder" unit:"m" range:"[0,)" doc:"Makes a tube, in mass and look. Nothing can enter it."`
	Length      float64      `key:"length" only:"cylinder capsule cone" unit:"m" range:"(0,)" required:"" doc:"Along its own Y; of a capsule, between the centres of its ends."`
	Points      []mgl64.Vec3 `key:"points" only:"hull" unit:"m" doc:"The hull is the least convex solid that holds these."`
	File        string       `key:"file" only:"hull" doc:"An OBJ, STL, PLY or GLB file, relative to the scene, in place of points."`
	Scale       float64      `key:"scale" only:"hull" unit:"m" range:"(0,)" default:"1" doc:"The length of one unit of the file or the points, such as 1 mm."`
	Pieces      bool         `key:"pieces" only:"hull" doc:"Makes a hull of each object in the file, for a concave model."`

	Offset      mgl64.Vec3  `key:"offset" unit:"m" doc:"The origin of its own axes, in the body's."`
	Orientation Orientation `key:"orientation" doc:"How it is turned in the body: {axis, degrees} or {w, x, y, z}."`
	Mass        float64     `key:"mass" unit:"kg" range:"(0,)" doc:"Default: its share by volume of the body's mass, or from the density."`

	hulls *hulls // of its points or its file, once a builder has made them
}

func (p Part) variant() string { return cmp.Or(p.Shape, "sphere") }

func (b Body) variant() string {
	if b.Shape == "" && len(b.Parts) > 0 {
		return "compound"
	}
	return cmp.Or(b.Shape, "sphere")
}

// isSolid reports whether the body is anything but a sphere, or a compound by the key spheres.
func (b *Body) isSolid() bool { return len(b.Parts) > 0 || b.Shape != "" && b.Shape != "sphere" }

// solids returns the parts of a solid body, which for a plain one is itself.
func (b *Body) solids() []Part {
	if len(b.Parts) > 0 {
		return b.Parts
	}
	return []Part{{Shape: b.Shape, Size: b.Size, Radius: b.Radius, InnerRadius: b.InnerRadius, Length: b.Length,
		Points: b.Points, File: b.File, Scale: b.Scale, hulls: b.hulls}}
}

// takeForm undoes solids, for a plain body.
func (b *Body) takeForm(p Part) {
	b.Shape, b.Size, b.Radius, b.InnerRadius, b.Length = p.Shape, p.Size, p.Radius, p.InnerRadius, p.Length
	b.Points, b.File, b.Scale, b.hulls = p.Points, p.File, p.Scale, p.hulls
}

func (p *Part) settle(d *decode.Decoder, n *tree.Node) {
	switch radius := cmp.Or(p.Radius, defaultRadius); {
	case p.Shape == "cylinder" && p.InnerRadius >= radius:
		d.At(n.Get("inner_radius"), "inner_radius must be less than radius, which is %g", radius)
	case p.Shape != "hull":
	case p.File != "" && len(p.Points) > 0:
		d.At(n.Get("file"), "give a hull its points or a file, not both")
	case p.File == "" && len(p.Points) == 0:
		d.At(n, "a hull needs points, four or more that are not in one plane, or else a file")
	case p.Pieces && p.File == "":
		d.At(n.Get("pieces"), "pieces are the objects of a file; give one in place of points")
	}
}

func (b *Body) settleSolid(d *decode.Decoder, n *tree.Node) {
	switch {
	case len(b.Parts) > 0 && b.Shape != "":
		d.At(n.Get("shape"), "a body has a shape or parts, not both; make this shape one of the parts")
	case len(b.Spheres) > 0:
		d.At(n.Get("spheres"), "spheres makes a compound of spheres alone; to join spheres to other shapes, list them all under parts")
	case len(b.Parts) > maxParts:
		d.At(n.Get("parts"), "a compound has at most %d parts, not %d", maxParts, len(b.Parts))
	case b.Inertia.Shell:
		d.At(n.Get("inertia"), "only a sphere can be a shell; give a cylinder an inner_radius, or give three moments or a tensor")
	case b.Mass > 0 && slices.ContainsFunc(b.Parts, func(p Part) bool { return p.Mass > 0 }):
		d.At(n.Get("mass"), "give the mass of the compound or those of its parts, not both")
	case len(b.Parts) == 0:
		b.solids()[0].settle(d, n)
	}
}

// shapes returns the one shape of a part, or that of each piece.
func (p *Part) shapes() []rigid.Shape {
	var shape rigid.Shape
	switch radius, end := cmp.Or(p.Radius, defaultRadius), (mgl64.Vec3{0, p.Length / 2, 0}); p.Shape {
	case "box":
		shape = rigid.Box{Size: p.Size}
	case "cylinder":
		shape = rigid.Cylinder{Radius: radius, InnerRadius: p.InnerRadius, Length: p.Length}
	case "capsule":
		shape = rigid.Capsule{From: end.Mul(-1), To: end, Radius: radius}
	case "cone":
		shape = rigid.Cone{Radius: radius, Length: p.Length}
	case "hull":
		return p.hulls.shapes
	default:
		shape = rigid.Sphere{Radius: radius}
	}
	return []rigid.Shape{shape}
}

// rigidSolids returns the parts of a solid body whose hulls are made, each with its mass.
func (b *Body) rigidSolids(density float64) (parts []rigid.Solid) {
	total := 0.0
	for _, p := range b.solids() {
		first, volume := len(parts), 0.0
		for _, shape := range p.shapes() {
			part := rigid.Solid{Shape: shape, Offset: p.Offset, Orientation: mgl64.Quat(p.Orientation), Mass: rigid.Volume(shape)} // a mass below
			parts, volume = append(parts, part), volume+part.Mass
		}
		total += volume
		for i := first; i < len(parts); i++ {
			if p.Mass > 0 {
				parts[i].Mass = p.Mass * (parts[i].Mass / volume)
			} else if b.Mass == 0 {
				parts[i].Mass *= density
			}
		}
	}
	for i := 0; i < len(parts) && b.Mass > 0; i++ {
		parts[i].Mass = b.Mass * (parts[i].Mass / total)
	}
	return parts
}

// defineSolid gives def the form and mass of a solid body.
func (b *Body) defineSolid(def *rigid.BodyDef, density float64) {
	parts := b.rigidSolids(density)
	if len(b.Parts) > 0 {
		def.Solids = parts
	} else {
		def.Shape, def.Mass = parts[0].Shape, parts[0].Mass
	}
}

// reachAlong returns how far a solid body reaches from its origin along a unit vector of its own axes.
func (b *Body) reachAlong(way mgl64.Vec3) float64 {
	reach := math.Inf(-1)
	for _, p := range b.solids() {
		reach = max(reach, p.Offset.Dot(way)+p.reachAlong(p.Orientation.Quat().Conjugate().Rotate(way)))
	}
	return reach
}

func (p *Part) reachAlong(way mgl64.Vec3) float64 {
	radius := cmp.Or(p.Radius, defaultRadius)
	along, across := p.Length/2*way[1], radius*math.Hypot(way[0], way[2])
	switch p.Shape {
	case "box":
		return (math.Abs(way[0])*p.Size[0] + math.Abs(way[1])*p.Size[1] + math.Abs(way[2])*p.Size[2]) / 2
	case "cylinder":
		return math.Abs(along) + across
	case "cone":
		return max(along, across-along)
	case "hull":
		reach := math.Inf(-1)
		for _, corner := range p.hulls.corners {
			reach = max(reach, corner.Dot(way))
		}
		return reach
	}
	return math.Abs(along) + radius
}

// reach returns the radius of a sphere about the body's origin that holds the part.
func (p *Part) reach() (reach float64) {
	switch radius := cmp.Or(p.Radius, defaultRadius); p.Shape {
	case "box":
		reach = p.Size.Len() / 2
	case "cylinder", "cone":
		reach = math.Hypot(radius, p.Length/2)
	case "hull":
		for _, corner := range p.hulls.corners {
			reach = max(reach, p.Offset.Add(p.Orientation.Quat().Rotate(corner)).Len())
		}
		return reach
	default:
		reach = radius + p.Length/2
	}
	return p.Offset.Len() + reach
}

// capturedPart returns the keys of one of rigid's parts. A piece of a file gives those of the whole file.
func capturedPart(part rigid.Solid, tag *Tag) Part {
	p := Part{Offset: part.Offset, Orientation: Orientation(part.Orientation), Mass: part.Mass}
	switch shape := part.Shape.(type) {
	case rigid.Sphere:
		p.Radius = shape.Radius
	case rigid.Box:
		p.Shape, p.Size = "box", shape.Size
	case rigid.Cylinder:
		p.Shape, p.Radius, p.InnerRadius, p.Length = "cylinder", shape.Radius, shape.InnerRadius, shape.Length
	case rigid.Cone:
		p.Shape, p.Radius, p.Length = "cone", shape.Radius, shape.Length
	case rigid.Capsule:
		axis := shape.To.Sub(shape.From)
		p.Shape, p.Radius, p.Length = "capsule", shape.Radius, axis.Len()
		if turn := p.Orientation.Quat(); p.Length == 0 || shape.To != (mgl64.Vec3{0, p.Length / 2, 0}) || shape.From != shape.To.Mul(-1) {
			// One from a Go program may lie any way.
			p.Offset, p.Shape = p.Offset.Add(turn.Rotate(shape.From.Add(axis.Mul(0.5)))), ""
			if p.Length > 0 {
				p.Shape, p.Orientation = "capsule", Orientation(turn.Mul(turnFromY(axis)))
			}
		}
	case *rigid.Hull:
		p.Shape, p.Points, p.Scale = "hull", shape.Vertices(), 1
		if made := tag.hullsOf(shape); made != nil {
			p.Points, p.File, p.Scale, p.Pieces, p.hulls = made.points, made.file, made.scale, made.pieces, made
		}
	}
	return p
}

// turnFromY returns the least rotation that lays Y along an axis, either way.
func turnFromY(axis mgl64.Vec3) mgl64.Quat {
	axis = axis.Mul(math.Copysign(1/axis.Len(), axis[1]))
	return mgl64.Quat{W: 1 + axis[1], V: mgl64.Vec3{axis[2], 0, -axis[0]}}.Normalize()
}

// captureForm gives b the keys for the form of def.
func (b *Body) captureForm(def *rigid.BodyDef, tag *Tag) {
	if ball, ok := def.Shape.(rigid.Sphere); ok {
		b.Radius = ball.Radius
		return
	}
	if def.Shape == nil && len(def.Solids) == 0 {
		for _, part := range def.Parts {
			b.Spheres = append(b.Spheres, Sphere(part))
		}
		return
	}
	for _, part := range def.Parts {
		b.Parts = append(b.Parts, Part{Offset: part.Offset, Radius: part.Radius, Mass: part.Mass})
	}
	parts := def.Solids
	if def.Shape != nil {
		parts = []rigid.Solid{{Shape: def.Shape, Mass: def.Mass}}
	}
	b.Radius, b.Mass = 0, 0
	for len(parts) > 0 {
		p, count := capturedPart(parts[0], tag), 1
		for p.hulls != nil && count < min(len(p.hulls.shapes), len(parts)) {
			p.Mass, count = p.Mass+parts[count].Mass, count+1
		}
		p.hulls = nil
		b.Parts, parts = append(b.Parts, p), parts[count:]
	}
	if only := b.Parts[0]; def.Shape != nil && only.Offset == (mgl64.Vec3{}) && only.Orientation.Quat() == mgl64.QuatIdent() {
		b.takeForm(only)
		b.Parts, b.Mass = nil, def.Mass
	}
}
