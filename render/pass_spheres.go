//go:build cgo

package render

import (
	"image/color"
	"math"
	"slices"

	"github.com/carom-sim/carom/render/internal/canvas"
	"github.com/carom-sim/carom/render/internal/cover"
	"github.com/carom-sim/carom/render/internal/gpu"
	"github.com/carom-sim/carom/render/internal/nearby"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	// The band that shows spin fades between these numbers of spheres; in a crowd it is only noise.
	fewBanded, mostBanded = 150, 400
	// Up to this many spheres are taken to look large: they get tighter outlines, softer shadows,
	// and mirror their neighbours whatever their finish.
	fewLarge = 400
	// With more than this many in view, spheres are a pixel or two across and neighbours would not show.
	mostWithNeighbors = 250_000
	// The largest radii that keep their precision: of a sphere in camera distances, as a float32,
	// and of a neighbour in radii, as a 16-bit float.
	largestSphere, largestNeighbor = 3000, 40
)

// sphereInstance holds the attributes of sphere.glsl.
type sphereInstance struct {
	ball        mgl32.Vec4
	orientation [4]int16
	color       color.NRGBA // alpha is the strength of the band
	finish      Finish
	marking     Marking
	_           [2]uint8
}

var sphereFields = []gpu.Attribute{gpu.Vec4, gpu.Fractions, gpu.Color, gpu.Bytes}

// neighborEntry is an item of neighborList in neighbors.glsl.
type neighborEntry struct {
	ball  [4]uint16
	color color.NRGBA // alpha is 1 for metal
	_     uint32
}

type spherePass struct {
	all, visible, dots, glowing gpu.Batch[sphereInstance]
	sources                     []int32      // for each visible sphere, its place in all
	features                    gpu.Features // those that this frame's spheres call for

	order  []uint64
	sorter cover.Sorter
	mask   cover.Mask

	finder        nearby.Finder
	balls         []mgl32.Vec4
	neighbors     []neighborEntry
	neighborStore gpu.Buffer
	neighborList  gpu.Texture
	numbers       gpu.Texture
}

func (p *spherePass) Delete() {
	p.all.Delete()
	p.visible.Delete()
	p.dots.Delete()
	p.glowing.Delete()
	p.neighborStore.Delete()
	p.neighborList.Delete()
	p.numbers.Delete()
}

func (p *spherePass) load(s *shot, limits gpu.Limits) {
	p.convert(s)
	p.chooseVisible(s)
	p.visible.Upload(sphereFields...)
	if s.Quality < Low {
		p.all.Upload(sphereFields...)
	}
	if s.Quality == High && len(p.all.Items) > 1 && showsNeighbors(len(p.sources), limits) {
		p.loadNeighbors()
		p.features |= gpu.WithNeighbors
	} else {
		p.features &^= gpu.Mirrors
	}
	if p.features&gpu.PoolBalls != 0 && !p.numbers.Loaded() {
		p.numbers.LoadMask(gpu.Numbers, canvas.Numbers())
		p.numbers.AddMipmaps()
	}
	p.numbers.Bind(gpu.Numbers)
}

// showsNeighbors reports whether so many visible spheres get their neighbours. These need more
// than OpenGL 4.1 guarantees, which is 16 vectors between the stages and lists of 65,536 items.
func showsNeighbors(visible int, limits gpu.Limits) bool {
	return visible > 0 && visible <= mostWithNeighbors &&
		visible*nearby.Count <= limits.ListItems && gpu.NeighborVaryings <= limits.Varyings
}

var finishFeatures = [Glow + 1]gpu.Features{
	Metal: gpu.Mirrors, Wood: gpu.AnyWood, Glass: gpu.AnyGlass | gpu.Mirrors, Ice: gpu.AnyGlass, Felt: gpu.AnyFelt,
}

func (p *spherePass) convert(s *shot) {
	count := len(s.Spheres)
	band := withAlpha(color.NRGBA{}, float64(mostBanded-count)/(mostBanded-fewBanded)).A
	p.features = (gpu.Few | gpu.Mirrors).If(count <= fewLarge) | gpu.TrueDepth.If(hasLiquid(s.Frame))
	p.all.Items, p.glowing.Items = slices.Grow(p.all.Items[:0], count), p.glowing.Items[:0]
	target, scale := s.Camera.Target, s.perUnit
	for i := range s.Spheres {
		sphere := &s.Spheres[i]
		c, q := &sphere.Center, turnOf(sphere.Orientation)
		item := sphereInstance{
			ball: mgl32.Vec4{
				float32((c[0] - target[0]) * scale), float32((c[1] - target[1]) * scale),
				float32((c[2] - target[2]) * scale), float32(sphere.Radius * scale),
			},
			orientation: [4]int16{fraction(q.V[0]), fraction(q.V[1]), fraction(q.V[2]), fraction(q.W)},
			color:       sphere.Color, finish: min(sphere.Finish, Glow), marking: sphere.Marking,
		}
		if item.ball[3] > largestSphere {
			item.ball = shrunk(s.local(*c), sphere.Radius*scale, largestSphere)
		}
		if b := &item.ball; !(b[3] > 0 && b[0]*b[0]+b[1]*b[1]+b[2]*b[2]+b[3]*b[3] < math.MaxFloat32) {
			continue
		}
		item.color.A = 0
		if item.marking == Banded && item.finish != Glow && band > 0 {
			item.color.A = band
			p.features |= gpu.Bands
		}
		p.features |= finishFeatures[item.finish] | gpu.PoolBalls.If(item.marking >= Spotted) | gpu.TrueDepth.If(sphere.Overlaps)
		p.all.Items = append(p.all.Items, item)
		if item.finish == Glow && s.Quality < Low {
			p.glowing.Items = append(p.glowing.Items, item)
		}
	}
}

// shrunk returns a sphere that is too large to compute with as a smaller one, with the same
// nearest point to the origin: a planet from its surface looks no different. One that is far off,
// for its size, stays as it is.
func shrunk(center mgl64.Vec3, radius, largest float64) mgl32.Vec4 {
	distance := center.Len()
	kept := min(radius, largest*max(1, math.Abs(distance-radius)))
	return with(center.Mul(1-(radius-kept)/distance), kept)
}

func fraction(x float64) int16 { return int16(x * (math.MaxInt16 - 1)) }

func hasLiquid(f *Frame) bool {
	return slices.ContainsFunc(f.Planes, func(p Plane) bool { return p.Style == Liquid }) ||
		slices.ContainsFunc(f.Solids, func(s Solid) bool { return s.Style == Liquid })
}

func (p *spherePass) loadNeighbors() {
	p.balls = p.balls[:0]
	for i := range p.all.Items {
		p.balls = append(p.balls, p.all.Items[i].ball)
	}
	p.finder.Reset(p.balls)
	p.neighbors = slices.Grow(p.neighbors[:0], nearby.Count*len(p.sources))[:nearby.Count*len(p.sources)]
	clear(p.neighbors)
	for i, source := range p.sources {
		own := p.balls[source]
		scale := 1 / own[3]
		for k, n := range p.finder.Around(int(source)) {
			other := &p.all.Items[n.Index]
			ball := mgl32.Vec4{other.ball[0] - own[0], other.ball[1] - own[1], other.ball[2] - own[2], other.ball[3] * n.Weight}.Mul(scale)
			if ball[3] > largestNeighbor {
				ball = shrunk(mgl64.Vec3{float64(ball[0]), float64(ball[1]), float64(ball[2])}, float64(ball[3]), largestNeighbor)
			}
			paint := other.color
			if paint.A = 0; other.finish == Metal {
				paint.A = 1
			}
			p.neighbors[i*nearby.Count+k] = neighborEntry{color: paint, ball: [4]uint16{half(ball[0]), half(ball[1]), half(ball[2]), half(ball[3])}}
		}
	}
	gpu.Upload(&p.neighborStore, p.neighbors)
	p.neighborList.LoadList(gpu.Neighbors, &p.neighborStore)
}

// half returns the bits of the nearest 16-bit float, with what is too small for one as zero.
func half(x float32) uint16 {
	bits := math.Float32bits(x)
	size := (int32(bits&math.MaxInt32) + 1<<12 - 112<<23) >> 13
	if size < 1<<10 {
		return 0
	}
	return uint16(bits>>16&0x8000) | uint16(min(size, 0x7bff))
}

func drawSpheres(programs *gpu.Programs, batch *gpu.Batch[sphereInstance], features gpu.Features) {
	if len(batch.Items) == 0 {
		return
	}
	programs.Use("sphere", features)
	if features&gpu.Few != 0 {
		batch.DrawStrips(8)
	} else {
		batch.DrawStrips(4)
	}
}

// drawShadows draws each sphere as the disc through its centre, which leaves its lit half lit.
func (p *spherePass) drawShadows(programs *gpu.Programs) {
	drawSpheres(programs, &p.all, gpu.DepthOnly|gpu.Plain)
}

func (p *spherePass) drawDepth(programs *gpu.Programs, s *shot) {
	if s.Quality < Low {
		drawSpheres(programs, &p.visible, gpu.DepthOnly|p.features&(gpu.TrueDepth|gpu.Few))
	}
}

func (p *spherePass) drawHalos(programs *gpu.Programs) {
	if len(p.glowing.Items) > 0 {
		programs.Use("halo", 0)
		p.glowing.Upload(sphereFields...)
		p.glowing.DrawStrips(4)
	}
}

func (p *spherePass) drawShaded(programs *gpu.Programs, s *shot, shadows gpu.Features) {
	if s.Quality < Low {
		drawSpheres(programs, &p.visible, p.features|shadows&(gpu.WithSolidShadows|gpu.MovingSun))
	}
}

func (p *spherePass) drawPlain(programs *gpu.Programs, s *shot) {
	if s.Quality >= Low {
		drawSpheres(programs, &p.visible, gpu.Plain|p.features&gpu.TrueDepth)
	}
	if len(p.dots.Items) > 0 {
		programs.Use("dot", 0)
		p.dots.DrawPoints(sphereFields...)
	}
}
