package main

import (
	"bufio"
	"fmt"
	"io"

	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
	"github.com/go-gl/mathgl/mgl64"
)

type checkCmd struct {
	sceneFlags
	JSON bool `name:"json" help:"Print the counts, meshes and warnings as JSON."`
}

type checkResult struct {
	Bodies    int          `json:"bodies"`
	Obstacles int          `json:"obstacles"`
	Meshes    []placedMesh `json:"meshes"`
	Warnings  []string     `json:"warnings"`
}

// placedMesh describes a mesh as it lies in the world.
type placedMesh struct {
	File      string     `json:"file"`
	Triangles int        `json:"triangles"`
	Area      float64    `json:"area"`
	Low       mgl64.Vec3 `json:"low"`
	High      mgl64.Vec3 `json:"high"`
}

func (c *checkCmd) Run() error {
	in, warnings, err := c.buildQuietly()
	if err != nil {
		return err
	}
	printWarnings(warnings)
	result := checkResult{Bodies: in.World.BodyCount(), Obstacles: len(in.Scene.Obstacles), Meshes: []placedMesh{}, Warnings: []string{}}
	for _, warning := range warnings {
		result.Warnings = append(result.Warnings, warning.String())
	}
	for o := range in.World.Obstacles() {
		if mesh, ok := o.Def.Shape.(*rigid.Mesh); ok {
			result.Meshes = append(result.Meshes, measure(mesh, o, in.Scene.Obstacles[scenes.TagOf(o.Def.Tag).Origin.Index].File))
		}
	}
	if c.JSON {
		return printJSON(result)
	}
	return printResult(func(out *bufio.Writer) { result.write(out, in.Scene.Name) })
}

func (r checkResult) write(out io.Writer, name string) {
	fmt.Fprintf(out, "%s is valid: %s, %s, %s\n", name, plural(r.Bodies, "body", "bodies"),
		plural(r.Obstacles, "obstacle", "obstacles"), plural(len(r.Warnings), "warning", "warnings"))
	meshes := newTable(out, "mesh\ttriangles\tarea (m²)\tfrom (m)\tto (m)")
	for _, m := range r.Meshes {
		if meshes.hasRoom() {
			meshes.row("%s\t%d\t%.6g\t%s\t%s", printable(m.File), m.Triangles, m.Area, vector(m.Low), vector(m.High))
		}
	}
	meshes.end()
}

func measure(mesh *rigid.Mesh, o rigid.Obstacle, file string) placedMesh {
	m := placedMesh{File: file, Triangles: mesh.Len()}
	for i := range mesh.Len() {
		corners := mesh.Triangle(i)
		m.Area += corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Len() / 2
		for j, corner := range corners {
			p := o.Orientation.Rotate(corner).Add(o.Position)
			if i+j == 0 {
				m.Low, m.High = p, p
			}
			for axis := range p {
				m.Low[axis], m.High[axis] = min(m.Low[axis], p[axis]), max(m.High[axis], p[axis])
			}
		}
	}
	return m
}
