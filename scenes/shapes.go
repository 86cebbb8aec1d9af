package scenes

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes/internal/files"
	"github.com/carom-sim/carom/scenes/internal/mesh"
	"github.com/go-gl/mathgl/mgl64"
)

// obstacleShapes has, for each choice of an obstacle's shape, how its keys become rigid's shape and back.
var obstacleShapes = map[string]obstacleShape{
	"plane": shapeOf(
		func(_ *builder, o *Obstacle, _ *Tag) rigid.Plane {
			return rigid.Plane{Normal: cmp.Or(o.Normal, mgl64.Vec3{0, 1, 0})}
		},
		func(o *Obstacle, s rigid.Plane, _ *Tag) { o.Normal = s.Normal }),
	"box": shapeOf(
		func(_ *builder, o *Obstacle, _ *Tag) rigid.Box {
			return rigid.Box{Size: cmp.Or(o.Size, mgl64.Vec3{1, 1, 1}), Hollow: o.Hollow}
		},
		func(o *Obstacle, s rigid.Box, _ *Tag) { o.Size, o.Hollow = s.Size, s.Hollow }),
	"sphere": shapeOf(
		func(_ *builder, o *Obstacle, _ *Tag) rigid.Sphere {
			return rigid.Sphere{Radius: o.Radius, Hollow: o.Hollow}
		},
		func(o *Obstacle, s rigid.Sphere, _ *Tag) { o.Radius, o.Hollow = s.Radius, s.Hollow }),
	"capsule": shapeOf(
		func(_ *builder, o *Obstacle, _ *Tag) rigid.Capsule {
			return rigid.Capsule{From: o.From, To: o.To, Radius: o.Radius}
		},
		func(o *Obstacle, s rigid.Capsule, _ *Tag) { o.From, o.To, o.Radius = s.From, s.To, s.Radius }),
	"cylinder": shapeOf(
		func(_ *builder, o *Obstacle, _ *Tag) rigid.Cylinder {
			return rigid.Cylinder{Radius: o.Radius, InnerRadius: o.InnerRadius, Length: o.Length}
		},
		func(o *Obstacle, s rigid.Cylinder, _ *Tag) {
			o.Radius, o.InnerRadius, o.Length = s.Radius, s.InnerRadius, s.Length
		}),
	"cone": shapeOf(
		func(_ *builder, o *Obstacle, _ *Tag) rigid.Cone {
			return rigid.Cone{Radius: o.Radius, Length: o.Length}
		},
		func(o *Obstacle, s rigid.Cone, _ *Tag) { o.Radius, o.Length = s.Radius, s.Length }),
	"hull": shapeOf(
		func(b *builder, o *Obstacle, tag *Tag) *rigid.Hull {
			if made := b.hullsOf(&Part{Points: o.Points}, tag.Origin.Path()); made != nil {
				return made.shapes[0].(*rigid.Hull)
			}
			return nil
		},
		func(o *Obstacle, s *rigid.Hull, _ *Tag) { o.Points = s.Vertices() }),
	"lathe": {
		func(_ *builder, o *Obstacle, _ *Tag) rigid.Shape {
			if o.Smooth {
				return rigid.SmoothLathe{Profile: o.Profile}
			}
			return rigid.Lathe{Profile: o.Profile}
		},
		func(o *Obstacle, shape rigid.Shape, _ *Tag) bool {
			switch s := shape.(type) {
			case rigid.Lathe:
				o.Profile = slices.Clone(s.Profile)
			case rigid.SmoothLathe:
				o.Profile, o.Smooth = slices.Clone(s.Profile), true
			}
			return o.Profile != nil
		},
	},
	"track": shapeOf((*builder).track, (*Obstacle).captureTrack),
	"mesh": shapeOf(
		func(b *builder, o *Obstacle, tag *Tag) *rigid.Mesh {
			tag.file, tag.scale = o.File, cmp.Or(o.Scale, 1)
			return b.mesh(meshKey{files.Resolve(b.scene.Dir, o.File), tag.scale, o.Smooth}, tag.Origin)
		},
		func(o *Obstacle, m *rigid.Mesh, tag *Tag) {
			o.File, o.Scale, o.Smooth = tag.file, tag.scale, m.IsSmooth()
		}),
}

// obstacleShape converts one shape. The tag keeps what rigid's shape does not remember.
type obstacleShape struct {
	build func(*builder, *Obstacle, *Tag) rigid.Shape
	// capture reports false, and does nothing, for a shape of another type.
	capture func(*Obstacle, rigid.Shape, *Tag) bool
}

func shapeOf[S rigid.Shape](build func(*builder, *Obstacle, *Tag) S, capture func(*Obstacle, S, *Tag)) obstacleShape {
	return obstacleShape{
		func(b *builder, o *Obstacle, tag *Tag) rigid.Shape { return build(b, o, tag) },
		func(o *Obstacle, shape rigid.Shape, tag *Tag) bool {
			own, ok := shape.(S)
			if ok {
				capture(o, own, tag)
			}
			return ok
		},
	}
}

type meshKey struct {
	path   string
	scale  float64
	smooth bool
}

// mesh reads each file once for each scale, however many obstacles use it.
func (b *builder) mesh(k meshKey, origin Origin) *rigid.Mesh {
	if m, ok := b.meshes[k]; ok {
		return m
	}
	if k.smooth {
		b.meshes[k] = b.mesh(meshKey{k.path, k.scale, false}, origin).Smoothed()
		return b.meshes[k]
	}
	b.meshes[k] = nil
	var read mesh.Mesh
	data, err := files.Read(k.path)
	if err == nil {
		read, err = mesh.Read(data, filepath.Ext(k.path))
	}
	b.triangles += len(read.Triangles)
	if err == nil && b.triangles > mesh.MaxTriangles {
		err = mesh.ErrTooMany
	}
	if err == nil {
		for i := range read.Vertices {
			read.Vertices[i] = read.Vertices[i].Mul(k.scale)
		}
		b.meshes[k], err = rigid.NewMesh(read.Vertices, read.Triangles)
		if bad := (*rigid.FieldError)(nil); errors.As(err, &bad) {
			err = fmt.Errorf("its %v", bad)
		}
	}
	if err != nil {
		b.InFile(origin.Path()+".file", k.path, err)
	}
	return b.meshes[k]
}
