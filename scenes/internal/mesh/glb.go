package mesh

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// glTF's modes of a primitive. Those below are points and lines.
const (
	glbTriangles = 4
	glbStrip     = 5
	glbFan       = 6
)

// A glbPrimitive is a part of a mesh that has triangles.
type glbPrimitive struct {
	points, indices *glbArray // with no indices, the points are taken in turn
	mode, triangles int
}

// A glbInstance is a node's mesh, and its transform to the axes of the scene.
type glbInstance struct {
	node       int
	primitives []glbPrimitive
	transform  mgl64.Mat4
}

// readGLB reads the meshes of a file's scene as its nodes place them, before any animation.
func readGLB(data []byte) (m Mesh, err error) {
	f, err := openGLB(data)
	if err != nil {
		return m, err
	}
	// Nodes share meshes, so a small file can stand for very many triangles. They are counted first.
	instances, triangles, err := f.instances()
	if err != nil {
		return m, err
	}
	m.Vertices, m.Triangles = make([]mgl64.Vec3, 0, 3*triangles), make([][3]int32, 0, triangles)
	for _, in := range instances {
		m.starts = append(m.starts, len(m.Triangles))
		for _, p := range in.primitives {
			if err := p.addTo(&m, in.transform); err != nil {
				return m, fmt.Errorf("node %d: %w", in.node, err)
			}
		}
	}
	return m, nil
}

// instances walks the tree of nodes, in the order of the file.
func (f *glbFile) instances() (instances []glbInstance, triangles int, err error) {
	roots, err := f.roots()
	if err != nil {
		return nil, 0, err
	}
	type branch struct {
		nodes     []int
		transform mgl64.Mat4
	}
	visited, meshes := make([]bool, len(f.Nodes)), map[int][]glbPrimitive{}
	for path := []branch{{roots, mgl64.Ident4()}}; len(path) > 0; {
		parent := &path[len(path)-1]
		if len(parent.nodes) == 0 {
			path = path[:len(path)-1]
			continue
		}
		index := parent.nodes[0]
		parent.nodes = parent.nodes[1:]
		n, err := item(f.Nodes, index, "node")
		if err != nil {
			return nil, 0, err
		} else if visited[index] {
			return nil, 0, fmt.Errorf("node %d has two parents, or is inside itself", index)
		}
		visited[index] = true
		own, err := n.transform()
		in := glbInstance{node: index, transform: parent.transform.Mul4(own)}
		if err == nil && n.Mesh != nil {
			in.primitives, err = f.primitivesOf(n, meshes)
			instances = append(instances, in)
		}
		if err != nil {
			return nil, 0, fmt.Errorf("node %d: %w", index, err)
		}
		for _, p := range in.primitives {
			triangles += p.triangles
		}
		if triangles > MaxTriangles {
			return nil, 0, ErrTooMany
		}
		path = append(path, branch{n.Children, in.transform})
	}
	return instances, triangles, nil
}

// roots returns the nodes of the default scene or, in a file with no scene, all that have no parent.
func (f *glbFile) roots() (roots []int, err error) {
	if len(f.Scenes) > 0 {
		scene, err := item(f.Scenes, f.Scene, "scene")
		if err != nil {
			return nil, err
		}
		return scene.Nodes, nil
	}
	isChild := map[int]bool{}
	for i := range f.Nodes {
		for _, child := range f.Nodes[i].Children {
			isChild[child] = true
		}
	}
	for i := range f.Nodes {
		if !isChild[i] {
			roots = append(roots, i)
		}
	}
	return roots, nil
}

// transform is from the node's axes to its parent's: scaled, then turned, then moved.
func (n *glbNode) transform() (mgl64.Mat4, error) {
	fits := func(numbers []float64, length int) bool { return numbers == nil || len(numbers) == length }
	t := mgl64.Ident4()
	if !fits(n.Matrix, 16) || !fits(n.Translation, 3) || !fits(n.Rotation, 4) || !fits(n.Scale, 3) {
		return t, errors.New("a matrix has 16 numbers, a rotation 4, and a translation or a scale 3")
	}
	if n.Matrix != nil {
		return mgl64.Mat4(n.Matrix), nil
	}
	if n.Translation != nil {
		t = mgl64.Translate3D(mgl64.Vec3(n.Translation).Elem())
	}
	if q := n.Rotation; q != nil {
		t = t.Mul4(mgl64.Quat{V: mgl64.Vec3(q), W: q[3]}.Normalize().Mat4())
	}
	if n.Scale != nil {
		t = t.Mul4(mgl64.Scale3D(mgl64.Vec3(n.Scale).Elem()))
	}
	return t, nil
}

// primitivesOf refuses what would give a node's mesh another shape than its points have. It keeps
// each mesh that it reads in known.
func (f *glbFile) primitivesOf(n *glbNode, known map[int][]glbPrimitive) ([]glbPrimitive, error) {
	mesh, err := item(f.Meshes, *n.Mesh, "mesh")
	if err != nil {
		return nil, err
	}
	primitives, isKnown := known[*n.Mesh]
	weighted := func(weights []float64) bool {
		return slices.ContainsFunc(weights, func(w float64) bool { return w != 0 })
	}
	switch {
	case n.Skin != nil:
		return nil, errors.New("a skin is not supported; apply the armature, and export it without skinning")
	case weighted(n.Weights) || !isKnown && weighted(mesh.Weights):
		return nil, errors.New("morph targets are not supported; apply the shape keys")
	case n.Extensions.Instancing != nil:
		return nil, errors.New("EXT_mesh_gpu_instancing is not supported; export it without GPU instances")
	case isKnown:
		return primitives, nil
	}
	for _, given := range mesh.Primitives {
		p := glbPrimitive{mode: glbTriangles}
		if given.Mode != nil {
			p.mode = *given.Mode
		}
		if p.mode < glbTriangles || given.Attributes.Position == nil {
			continue
		}
		p.points, err = f.array(*given.Attributes.Position, "VEC3", 3)
		if err == nil && given.Indices != nil {
			p.indices, err = f.array(*given.Indices, "SCALAR", 1)
		}
		if err == nil {
			err = p.countTriangles()
		}
		if err != nil {
			return nil, err
		} else if p.triangles > 0 {
			primitives = append(primitives, p)
		}
	}
	known[*n.Mesh] = primitives
	return primitives, nil
}

func (p *glbPrimitive) countTriangles() error {
	corners := p.points.count
	if p.indices != nil {
		corners = p.indices.count
	}
	switch {
	case p.indices != nil && (p.indices.kind.float || p.indices.kind.signed || p.indices.largest > 0):
		return errors.New("its indices are not unsigned whole numbers")
	case p.mode > glbFan:
		return fmt.Errorf("%d is not a mode of glTF", p.mode)
	case p.mode != glbTriangles:
		p.triangles = corners - 2
	case corners%3 != 0:
		return fmt.Errorf("%d corners do not make whole triangles", corners)
	default:
		p.triangles = corners / 3
	}
	return nil
}

// addTo gives each triangle corners of its own, as STL does, since a primitive may use few of its points.
func (p *glbPrimitive) addTo(m *Mesh, transform mgl64.Mat4) error {
	mirrored := transform.Mat3().Det() < 0
	for i := range p.triangles {
		corners := [3]int{3 * i, 3*i + 1, 3*i + 2}
		switch p.mode {
		case glbStrip:
			corners = [3]int{i, i + 1 + i%2, i + 2 - i%2}
		case glbFan:
			corners = [3]int{0, i + 1, i + 2}
		}
		if mirrored { // so that outside stays outside
			corners[1], corners[2] = corners[2], corners[1]
		}
		first := int32(len(m.Vertices))
		for _, row := range corners {
			if p.indices != nil {
				row = int(p.indices.at(row, 0))
			}
			if row >= p.points.count {
				return fmt.Errorf("a triangle uses vertex %d, and its mesh has %d", row, p.points.count)
			}
			point := transform.Mul4x1(mgl64.Vec4{p.points.at(row, 0), p.points.at(row, 1), p.points.at(row, 2), 1}).Vec3()
			if !isFinite(point) {
				return fmt.Errorf("vertex %d is not a finite point", row)
			}
			m.Vertices = append(m.Vertices, point)
		}
		m.Triangles = append(m.Triangles, [3]int32{first, first + 1, first + 2})
	}
	return nil
}
