package video

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	paletteSize = 255 // one of a GIF's 256 indices is kept for unchanged pixels
	// A pixel further than poorDistance from every colour is a poor match, and one further than
	// roughDistance shows its dither. A palette is dropped when either kind has grown by its share
	// of the picture since it was made: a new ball is few pixels, and a new wall is many.
	poorDistance, poorShare   = 20, 0.002
	roughDistance, roughShare = 6, 0.04
	// cellBits is the depth at which colours are counted and looked up. Six would band.
	cellBits = 7
)

// palette maps pictures to few colours. The same colour at the same place always gets the same
// index, which error diffusion would not give, and which keeps a GIF small.
type palette struct {
	colors  []mgl32.Vec3
	matches []match // by cell, found when first needed
	atFirst *misses // in the first picture
}

// misses counts the pixels that a palette shows badly.
type misses struct{ poor, rough int }

// match is the way to show a colour: as second in quarters out of four pixels, and else as first.
type match struct {
	first, second, quarters uint8
	known, poor, rough      bool
}

// shade is a colour of the picture, weighted by how much it matters.
type shade struct {
	color  mgl32.Vec3
	weight float32
}

func cellOf(pixel []uint8) int {
	const drop = 8 - cellBits
	return int(pixel[0]>>drop)<<(2*cellBits) | int(pixel[1]>>drop)<<cellBits | int(pixel[2]>>drop)
}

func colorOf(pixel []uint8) mgl32.Vec3 {
	return mgl32.Vec3{float32(pixel[0]), float32(pixel[1]), float32(pixel[2])}
}

// newPalette splits the picture's colours in two along their widest axis, again and again, always
// taking the group with the greatest error.
func newPalette(picture *image.RGBA) *palette {
	groups := []group{newGroup(shadesOf(picture))}
	for len(groups) < paletteSize {
		worst := &groups[0]
		for i := range groups {
			if groups[i].spread > worst.spread {
				worst = &groups[i]
			}
		}
		if worst.spread == 0 {
			break
		}
		low, high := worst.split()
		*worst = low
		groups = append(groups, high)
	}
	p := &palette{matches: make([]match, 1<<(3*cellBits))}
	for _, g := range groups {
		p.colors = append(p.colors, g.mean)
	}
	return p
}

// shadesOf weighs colours by the root of their count, so that a small ball is not outvoted by the floor.
func shadesOf(picture *image.RGBA) []shade {
	var shades []shade
	places := make([]int32, 1<<(3*cellBits)) // from 1
	for pixel := range slices.Chunk(picture.Pix, 4) {
		place := &places[cellOf(pixel)]
		if *place == 0 {
			shades = append(shades, shade{color: colorOf(pixel)})
			*place = int32(len(shades))
		}
		shades[*place-1].weight++
	}
	for i := range shades {
		shades[i].weight = float32(math.Sqrt(float64(shades[i].weight)))
	}
	return shades
}

type group struct {
	shades []shade
	mean   mgl32.Vec3
	axis   int     // of the greatest spread
	spread float32 // weighted sum of squares along it
}

func newGroup(shades []shade) group {
	g := group{shades: shades}
	var weight float32
	for _, s := range shades {
		weight += s.weight
		g.mean = g.mean.Add(s.color.Sub(g.mean).Mul(s.weight / weight))
	}
	for axis := range 3 {
		var spread float32
		for _, s := range shades {
			off := s.color[axis] - g.mean[axis]
			spread += s.weight * off * off
		}
		if spread > g.spread && len(shades) > 1 {
			g.axis, g.spread = axis, spread
		}
	}
	return g
}

func (g group) split() (low, high group) {
	slices.SortFunc(g.shades, func(a, b shade) int { return cmp.Compare(a.color[g.axis], b.color[g.axis]) })
	cut := 1
	for cut < len(g.shades)-1 && g.shades[cut].color[g.axis] < g.mean[g.axis] {
		cut++
	}
	return newGroup(g.shades[:cut]), newGroup(g.shades[cut:])
}

// apply writes the index of every pixel, and reports whether the palette still serves.
func (p *palette) apply(picture *image.RGBA, indices []uint8) bool {
	order := [2][2]uint8{{0, 2}, {3, 1}} // Bayer's
	width, now := picture.Rect.Dx(), misses{}
	for y := range picture.Rect.Dy() {
		for x := range width {
			pixel := picture.Pix[y*picture.Stride+4*x:][:4]
			m := &p.matches[cellOf(pixel)]
			if !m.known {
				*m = p.find(colorOf(pixel))
			}
			indices[y*width+x] = m.first
			if order[y&1][x&1] < m.quarters {
				indices[y*width+x] = m.second
			}
			if m.poor {
				now.poor++
			} else if m.rough {
				now.rough++
			}
		}
	}
	p.atFirst = cmp.Or(p.atFirst, &now)
	pixels := float64(len(indices))
	return float64(now.poor-p.atFirst.poor) <= poorShare*pixels && float64(now.rough-p.atFirst.rough) <= roughShare*pixels
}

// find mixes the nearest colour with the one that best makes up for its error.
func (p *palette) find(color mgl32.Vec3) match {
	first := p.nearest(color)
	miss := color.Sub(p.colors[first])
	m := match{first: first, second: p.nearest(color.Add(miss.Mul(2))), known: true, poor: miss.Len() > poorDistance, rough: miss.Len() > roughDistance}
	if step := p.colors[m.second].Sub(p.colors[first]); step.LenSqr() > 0 {
		m.quarters = uint8(mgl32.Clamp(4*miss.Dot(step)/step.LenSqr()+0.5, 0, 2))
	}
	return m
}

func (p *palette) nearest(color mgl32.Vec3) uint8 {
	best, least := 0, float32(math.MaxFloat32)
	for i := range p.colors {
		c := &p.colors[i]
		r, g, b := c[0]-color[0], c[1]-color[1], c[2]-color[2]
		if d := r*r + g*g + b*b; d < least {
			best, least = i, d
		}
	}
	return uint8(best)
}

// table returns the colours as a GIF stores them.
func (p *palette) table() []byte {
	table := make([]byte, 3*256)
	for i, c := range p.colors {
		for channel, value := range c {
			table[3*i+channel] = uint8(value + 0.5)
		}
	}
	return table
}
