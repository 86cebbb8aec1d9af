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

// hulls is what the keys of one hull make. It never changes, so bodies and clones share it.
type hulls struct {
	points []mgl64.Vec3
	file   string
	scale  float64
	pieces bool
	model  *mesh.Mesh // of the file, in its own units

	shapes  []rigid.Shape // a *rigid.Hull, or one for each piece
	corners []mgl64.Vec3  // of them all
}

// hullKey is equal for keys that make the same hulls.
type hullKey struct {
	points, file string
	scale        float64
	pieces       bool
}

// withHulls returns a solid body with its hulls made. It reports what is wrong with them, at the body's path.
func (b *builder) withHulls(body Body, path string) (_ Body, ok bool) {
	parts, ok := slices.Clone(body.solids()), true
	for i := range parts {
		p := &parts[i]
		if !slices.Contains([]string{"sphere", "box", "cylinder", "capsule", "cone", "hull"}, p.variant()) {
			b.AtPath(path, "shape cannot be %q", p.Shape)
			return body, false
		}
		if p.Shape != "hull" {
			continue
		}
		at := path
		if len(body.Parts) > 0 {
			at = fmt.Sprintf("%s.parts[%d]", path, i)
		}
		p.hulls = b.hullsOf(p, at)
		ok = ok && p.hulls != nil
	}
	if len(body.Parts) > 0 {
		body.Parts = parts
	} else {
		body.takeForm(parts[0])
	}
	if count := body.partCount(); ok && count > maxParts {
		b.AtPath(path+".parts", "a compound has at most %d parts, and with its pieces this has %d", maxParts, count)
		return body, false
	}
	return body, ok
}

// hullsOf makes each different hull once, and returns nil for one that it has reported.
func (b *builder) hullsOf(p *Part, path string) *hulls {
	key := hullKey{fmt.Sprint(p.Points), p.File, cmp.Or(p.Scale, 1), p.Pieces}
	if made, known := b.hulls[key]; known {
		return made
	}
	if b.hulls == nil {
		b.hulls = map[hullKey]*hulls{}
	}
	made, file := &hulls{points: p.Points, file: p.File, scale: key.scale, pieces: p.Pieces}, files.Resolve(b.scene.Dir, p.File)
	var err error
	if p.File != "" {
		made.model, err = b.model(file)
	}
	if err == nil {
		err = made.wrap()
	}
	switch {
	case err == nil:
		b.hulls[key] = made
		return made
	case p.File != "":
		b.InFile(path+".file", file, err)
	default:
		b.AtPath(path+".points", "%v", err)
	}
	b.hulls[key] = nil
	return nil
}

// model reads each file once.
func (b *builder) model(path string) (*mesh.Mesh, error) {
	if b.models[path] != nil {
		return b.models[path], nil
	}
	data, err := files.Read(path)
	if err != nil {
		return nil, err
	}
	read, err := mesh.Read(data, filepath.Ext(path))
	b.triangles += len(read.Triangles)
	switch {
	case err != nil:
		return nil, err
	case b.triangles > mesh.MaxTriangles:
		return nil, mesh.ErrTooMany
	case b.models == nil:
		b.models = map[string]*mesh.Mesh{}
	}
	b.models[path] = &read
	return &read, nil
}

// wrap makes the shapes.
func (h *hulls) wrap() error {
	clouds := [][]mgl64.Vec3{slices.Clone(h.points)}
	if h.model != nil {
		objects := [][][3]int32{h.model.Triangles}
		if h.pieces {
			objects = h.model.Objects()
		}
		if len(objects) > maxParts {
			return fmt.Errorf("it has %d objects, and a compound has at most %d parts", len(objects), maxParts)
		}
		clouds = nil
		for _, triangles := range objects {
			clouds = append(clouds, cornersOf(h.model, triangles))
		}
	}
	for i, cloud := range clouds {
		for k := range cloud {
			cloud[k] = cloud[k].Mul(h.scale)
		}
		hull, err := rigid.NewHull(cloud)
		if bad := (*rigid.FieldError)(nil); errors.As(err, &bad) {
			err = fmt.Errorf("the points of a hull %s", bad.Problem)
		}
		if err != nil && len(clouds) > 1 {
			return fmt.Errorf("object %d of %d: %w", i+1, len(clouds), err)
		} else if err != nil {
			return err
		}
		h.shapes, h.corners = append(h.shapes, hull), append(h.corners, hull.Vertices()...)
	}
	return nil
}

// cornersOf returns the vertices that some triangles use, each once.
func cornersOf(m *mesh.Mesh, triangles [][3]int32) (corners []mgl64.Vec3) {
	seen := map[mgl64.Vec3]bool{}
	for _, triangle := range triangles {
		for _, index := range triangle {
			if point := m.Vertices[index]; !seen[point] {
				seen[point], corners = true, append(corners, point)
			}
		}
	}
	return corners
}

// remade returns the hulls of a part whose points or scale were drawn at random. Should they be
// flat, the shape is a nil hull, which rigid refuses.
func (h *hulls) remade(p *Part) *hulls {
	made := &hulls{points: p.Points, file: h.file, scale: p.Scale, pieces: h.pieces, model: h.model}
	if made.wrap() != nil {
		made.shapes = []rigid.Shape{(*rigid.Hull)(nil)}
	}
	return made
}

// madeHulls returns those of a body for its tag, or nil if it has none.
func (b *Body) madeHulls() *[]*hulls {
	if !b.isSolid() {
		return nil
	}
	var all []*hulls
	for _, p := range b.solids() {
		if p.hulls != nil {
			all = append(all, p.hulls)
		}
	}
	if all == nil {
		return nil
	}
	return &all
}

func (t *Tag) hullsOf(hull *rigid.Hull) *hulls {
	for _, made := range orZero(t.hulls) {
		if made.shapes[0] == rigid.Shape(hull) {
			return made
		}
	}
	return nil
}

// Model returns the triangles of the file that one of a body's hulls was wrapped round, in the hull's
// axes. It returns nil for a hull that is its own picture: one from points, or one of several pieces.
func (t *Tag) Model(hull *rigid.Hull) [][3]mgl64.Vec3 {
	made := t.hullsOf(hull)
	if made == nil || made.model == nil || len(made.shapes) > 1 {
		return nil
	}
	triangles := make([][3]mgl64.Vec3, len(made.model.Triangles))
	for i, triangle := range made.model.Triangles {
		for k, index := range triangle {
			triangles[i][k] = made.model.Vertices[index].Mul(made.scale)
		}
	}
	return triangles
}
