package mesh

import (
	"slices"
	"strings"
	"testing"
)

func TestObjectsOfAFile(t *testing.T) {
	const points, triangle, square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n", "f 1 2 3\n", "f 1 2 3 4\n"
	const facet = "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n"
	for file, want := range map[string][]int{
		points + triangle + square: {3},
		points + "o a\n" + square + "g inner\n" + triangle + "o empty\no b\n" + triangle: {3, 1},
		"o all\n" + points + "g a\n" + triangle + "g b\n" + square:                       {1, 2},
		"solid a\n" + facet + facet + "endsolid a\nsolid b\n" + facet + "endsolid b\n":   {2, 1},
	} {
		extension := ".obj"
		if strings.HasPrefix(file, "solid") {
			extension = ".stl"
		}
		m, err := Read([]byte(file), extension)
		var got []int
		for _, object := range m.Objects() {
			got = append(got, len(object))
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("the objects have %v triangles, want %v: %v\n%s", got, want, err, file)
		}
	}
}
