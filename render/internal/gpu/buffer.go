//go:build cgo

package gpu

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Buffer is memory on the GPU.
type Buffer struct{ id uint32 }

// Upload replaces the contents of a buffer. T must hold no pointers.
func Upload[T any](b *Buffer, items []T) {
	if b.id == 0 {
		gl.GenBuffers(1, &b.id)
	}
	gl.BindBuffer(gl.ARRAY_BUFFER, b.id)
	if len(items) > 0 {
		gl.BufferData(gl.ARRAY_BUFFER, len(items)*int(unsafe.Sizeof(items[0])), unsafe.Pointer(&items[0]), gl.STREAM_DRAW)
	}
}

// SetBlock makes value, laid out as std140, the contents of a uniform block.
func SetBlock[T any](b *Buffer, binding uint32, value T) {
	Upload(b, []T{value})
	gl.BindBufferBase(gl.UNIFORM_BUFFER, binding, b.id)
}

// Delete frees the buffer.
func (b *Buffer) Delete() {
	gl.DeleteBuffers(1, &b.id)
	b.id = 0
}

// Attribute is the type of one field of a vertex or an instance.
type Attribute struct {
	count, bytes int32
	kind         uint32
	normalized   bool
}

// The attributes.
var (
	Vec2      = Attribute{2, 8, gl.FLOAT, false}
	Vec3      = Attribute{3, 12, gl.FLOAT, false}
	Vec4      = Attribute{4, 16, gl.FLOAT, false}
	Color     = Attribute{4, 4, gl.UNSIGNED_BYTE, true}
	Bytes     = Attribute{4, 4, gl.UNSIGNED_BYTE, false}
	Fractions = Attribute{4, 8, gl.SHORT, true}
)

// Batch is a list of instances, which draws a shape once for each.
type Batch[T any] struct {
	Items  []T
	buffer Buffer
	array  uint32
}

// Upload sends Items to the GPU. Their fields, packed, become the attributes from location 0.
func (b *Batch[T]) Upload(fields ...Attribute) { b.upload(1, fields) }

func (b *Batch[T]) upload(divisor uint32, fields []Attribute) {
	Upload(&b.buffer, b.Items)
	if b.array == 0 {
		gl.GenVertexArrays(1, &b.array)
		gl.BindVertexArray(b.array)
		describe(0, divisor, fields...)
	}
}

// DrawStrips draws a triangle strip for each item. The shader makes up the corners.
func (b *Batch[T]) DrawStrips(corners int) {
	if len(b.Items) > 0 {
		gl.BindVertexArray(b.array)
		gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, int32(corners), int32(len(b.Items)))
	}
}

// DrawPoints uploads the items and draws a point for each. Use it in place of Upload.
func (b *Batch[T]) DrawPoints(fields ...Attribute) {
	b.upload(0, fields)
	gl.Enable(gl.PROGRAM_POINT_SIZE)
	gl.BindVertexArray(b.array)
	gl.DrawArrays(gl.POINTS, 0, int32(len(b.Items)))
}

// DrawMesh draws a mesh for each item. Its positions and normals are at locations 5 and 6.
func (b *Batch[T]) DrawMesh(m *Mesh) {
	gl.BindVertexArray(b.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, m.Vertices.id)
	describe(5, 0, Vec3, Vec3)
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, m.Indices.id)
	gl.DrawElementsInstanced(gl.TRIANGLES, int32(m.Count), gl.UNSIGNED_INT, nil, int32(len(b.Items)))
}

// Delete frees the batch.
func (b *Batch[T]) Delete() {
	b.buffer.Delete()
	gl.DeleteVertexArrays(1, &b.array)
	b.array = 0
}

func describe(location, divisor uint32, fields ...Attribute) {
	var stride, offset int32
	for _, field := range fields {
		stride += field.bytes
	}
	for _, field := range fields {
		gl.EnableVertexAttribArray(location)
		gl.VertexAttribPointerWithOffset(location, field.count, field.kind, field.normalized, stride, uintptr(offset))
		gl.VertexAttribDivisor(location, divisor)
		location, offset = location+1, offset+field.bytes
	}
}

// Mesh is indexed triangles.
type Mesh struct {
	Vertices, Indices Buffer
	Count             int // of indices
}

// Delete frees the mesh.
func (m *Mesh) Delete() {
	m.Vertices.Delete()
	m.Indices.Delete()
}

// Screen draws one triangle, whose corners the shader makes up.
type Screen struct{ array uint32 }

// Draw draws the triangle.
func (s *Screen) Draw() {
	if s.array == 0 {
		gl.GenVertexArrays(1, &s.array)
	}
	gl.BindVertexArray(s.array)
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
}

// Delete frees what Draw made.
func (s *Screen) Delete() {
	gl.DeleteVertexArrays(1, &s.array)
	s.array = 0
}
