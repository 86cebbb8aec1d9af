package stage

import (
	"cmp"
	"fmt"
	"image/color"
	"math"

	"github.com/carom-sim/carom/cmd/internal/shapes"
	"github.com/carom-sim/carom/render"
	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	// pegRadii is the radius, in typical radii, up to which a round obstacle is drawn like a ball.
	pegRadii = 2
	// vesselOpacity is that of a mesh that would hide the bodies in it.
	vesselOpacity = 0.14
	// floorGap is the space under a scene with no floor, above its grid, as a share of its height.
	floorGap = 0.08
)

// trackOpacity is that of the sections that would hide a ball.
var trackOpacity = map[rigid.Section]float64{rigid.Pipe: 0.2, rigid.Trough: 0.45}

var (
	waterColor            = rgb(0x1497dc)
	countColor, sinkColor = rgb(0x3b8fe0), rgb(0xe0563b)
)

func (s *Stage) addObstacles(f *render.Frame, w *rigid.World, selected Selection, grid float64) {
	floor, walls, solid := lightFloor, lightWalls, lightSolid
	if f.Studio.Dark() {
		floor, walls, solid = darkFloor, darkWalls, darkSolid
	}
	for o := range w.Obstacles() {
		look := scenes.TagOf(o.Def.Tag).Look
		if !o.Active || look.Hidden {
			continue
		}
		style, fallback := s.styleOf(o, &look), render.Look{Color: solid, Finish: render.Rubber}
		plane, isPlane := o.Def.Shape.(rigid.Plane)
		if isPlane {
			fallback = render.Look{Color: floor, Finish: render.Matte}
		} else if style == render.Container {
			fallback = render.Look{Color: walls, Finish: render.Matte}
		}
		drawn := lookOf(look, fallback)
		drawn.Selected = selected[o.ID]
		if o.ID == s.ground.obstacle {
			f.Studio.GroundPoint, f.Studio.GroundNormal = s.ground.place(o)
			f.Studio.GroundColor = drawn.Color
		}
		ball, isBall := o.Def.Shape.(rigid.Sphere)
		switch turning := o.Def.AngularVelocity != (mgl64.Vec3{}); {
		case isPlane:
			f.Planes = append(f.Planes, render.Plane{
				Point: o.Position, Normal: turnOf(o.Orientation).Rotate(plane.Normal), Orientation: o.Orientation,
				Look: drawn, Style: style, Opacity: look.Opacity, Grid: grid,
			})
		case isBall && style == render.Opaque:
			sphere := render.Sphere{Center: o.Position, Radius: ball.Radius, Orientation: o.Orientation, Look: drawn}
			sphere.Overlaps = ball.Radius > pegRadii*s.radius
			if !turning {
				sphere.Marking = render.Unmarked
			}
			f.Spheres = append(f.Spheres, sphere)
		default:
			f.Solids = append(f.Solids, render.Solid{
				Shape: s.shapeOf(o), Position: o.Position, Orientation: o.Orientation,
				Look: drawn, Style: style, Opacity: look.Opacity, Striped: turning && isRound(o.Def.Shape),
			})
		}
	}
	if len(f.Planes) == 0 && grid > 0 {
		f.Planes = append(f.Planes, s.backdrop(f.Studio, grid))
	}
}

// isRound reports whether a shape looks the same however it is turned about Y.
func isRound(shape rigid.Shape) bool {
	switch shape.(type) {
	case rigid.Sphere, rigid.Cylinder, rigid.Cone:
		return true
	}
	return isLathe(shape)
}

// backdrop is a grid under a scene that has no floor.
func (s *Stage) backdrop(studio render.Studio, grid float64) render.Plane {
	bounds := s.survey().bounds
	level := bounds.low[1]
	if s.ground.obstacle == (rigid.ObstacleID{}) {
		level -= floorGap * bounds.size()[1]
	}
	return render.Plane{
		Point: mgl64.Vec3{0, level, 0}, Normal: mgl64.Vec3{0, 1, 0},
		Look: render.Look{Color: studio.Background}, Style: render.Ghost, Grid: grid,
	}
}

// styleOf lets the eye into whatever would hide bodies, unless the scene gives an opacity. It may
// set the look's opacity.
func (s *Stage) styleOf(o rigid.Obstacle, look *scenes.Look) render.Style {
	style := render.Opaque
	_, isBall := o.Def.Shape.(rigid.Sphere)
	track, isTrack := o.Def.Shape.(*rigid.Track)
	_, isPlane := o.Def.Shape.(rigid.Plane)
	switch {
	case isLathe(o.Def.Shape) || shapes.Of(o.Def.Shape).IsContainer():
		style = render.Container
	case look.Opacity != 0:
	case isBall:
		return style // of glass too, which is then drawn as a lens
	case isTrack:
		look.Opacity = trackOpacity[track.Def().Section]
	case !isPlane && exactShape(o.Def.Shape) == nil && s.meshOf(o).vessel:
		look.Opacity = vesselOpacity
	}
	switch {
	case look.Opacity >= 1:
		return render.Opaque
	case look.Opacity > 0 || look.Finish == scenes.Glass:
		return render.Clear
	}
	return style
}

func isLathe(shape rigid.Shape) bool {
	switch shape.(type) {
	case rigid.Lathe, rigid.SmoothLathe:
		return true
	}
	return false
}

func (s *Stage) shapeOf(o rigid.Obstacle) render.Shape {
	if smooth, ok := o.Def.Shape.(rigid.SmoothLathe); ok {
		return s.outlineOf(smooth)
	}
	if exact := exactShape(o.Def.Shape); exact != nil {
		return exact
	}
	return s.meshOf(o).Mesh
}

// exactShape returns the renderer's own form of a shape, or nil for one that is drawn as triangles.
func exactShape(shape rigid.Shape) render.Shape {
	switch shape := shape.(type) {
	case rigid.Box:
		return render.Box{Size: shape.Size}
	case rigid.Sphere:
		return render.Capsule{Radius: shape.Radius}
	case rigid.Capsule:
		return render.Capsule(shape)
	case rigid.Cylinder:
		return render.Cylinder{Radius: shape.Radius, InnerRadius: shape.InnerRadius, Length: shape.Length}
	case rigid.Cone:
		return render.Cone(shape)
	case rigid.Lathe:
		return render.Lathe(shape)
	}
	return nil
}

func (s *Stage) addZones(f *render.Frame, w *rigid.World, labels bool) {
	for zone := range w.Zones() {
		look, region, fallback := scenes.TagOf(zone.Def.Tag).Look, zone.Def.Region, render.Look{Color: countColor}
		if look.Hidden {
			continue
		}
		count := zone.Inside
		if zone.Def.Remove {
			fallback.Color, count = sinkColor, zone.Entered
		}
		f.Solids = append(f.Solids, render.Solid{
			Shape: s.shapeOf(rigid.Obstacle{Def: rigid.ObstacleDef{Shape: region.Shape}}), Position: region.Position, Orientation: region.Orientation,
			Look: lookOf(look, fallback), Style: render.Ghost,
		})
		if labels {
			f.Labels = append(f.Labels, render.Label{Text: fmt.Sprintf("%s: %d", zone.Def.Name, count), Position: region.Position})
		}
	}
}

// addWater draws each fluid that has a level: in the upright hollow boxes that hold it, or else without end.
func (s *Stage) addWater(f *render.Frame, w *rigid.World) {
	fluids := w.Settings().Fluids
	for i, fluid := range fluids {
		if !fluid.HasLevel {
			continue
		}
		look, bed := render.Look{Color: waterColor}, math.Inf(-1)
		if i < len(s.scene.Fluids) {
			look.Color = color.NRGBA(*cmp.Or(s.scene.Fluids[i].Color, (*scenes.Color)(&waterColor)))
		}
		for _, other := range fluids {
			if other.HasLevel && other.Level < fluid.Level {
				bed = max(bed, other.Level)
			}
		}
		if !addTanks(f, w, bed, fluid.Level, look) {
			f.Planes = append(f.Planes, render.Plane{Point: mgl64.Vec3{0, fluid.Level, 0}, Normal: mgl64.Vec3{0, 1, 0}, Look: look, Style: render.Liquid})
		}
	}
}

func addTanks(f *render.Frame, w *rigid.World, bed, level float64, look render.Look) (found bool) {
	for o := range w.Obstacles() {
		tank, ok := o.Def.Shape.(rigid.Box)
		if !ok || !tank.Hollow || !o.Active || turnOf(o.Orientation).Rotate(mgl64.Vec3{0, 1, 0})[1] < 1-1e-9 {
			continue
		}
		bottom, top := max(bed, o.Position[1]-tank.Size[1]/2), min(level, o.Position[1]+tank.Size[1]/2)
		if top > bottom {
			o.Position[1], tank.Size[1], found = (top+bottom)/2, top-bottom, true
			f.Solids = append(f.Solids, render.Solid{
				Shape: render.Box{Size: tank.Size}, Position: o.Position, Orientation: o.Orientation, Look: look, Style: render.Liquid,
			})
		}
	}
	return found
}
