// Package icon draws the program's icon: the three balls of carom billiards, on cloth.
package icon

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Places are in a square from −1 to 1, with Y up and Z towards the eye. Colours are linear.
type ball struct {
	center mgl64.Vec2
	radius float64
	paint  mgl64.Vec3
}

// balls are listed from front to back.
var balls = []ball{
	{mgl64.Vec2{-0.27, -0.29}, 0.46, mgl64.Vec3{0.92, 0.89, 0.80}},
	{mgl64.Vec2{0.43, 0.04}, 0.37, mgl64.Vec3{0.80, 0.022, 0.016}},
	{mgl64.Vec2{-0.14, 0.47}, 0.30, mgl64.Vec3{0.98, 0.55, 0.012}},
}

var (
	cloth = mgl64.Vec3{0.008, 0.20, 0.095}
	sun   = mgl64.Vec3{-0.5, 0.62, 0.6}.Normalize()
)

const (
	halfSide, cornerRadius = 0.96, 0.36 // of the cloth
	samplesAcross          = 4          // in each pixel
)

// Draw returns the icon, some pixels wide and high.
func Draw(size int) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, size, size))
	place := func(pixel, sample int) float64 {
		return 2*(float64(pixel)+(float64(sample)+0.5)/samplesAcross)/float64(size) - 1
	}
	for pixel := range size * size {
		x, y := pixel%size, pixel/size
		sum, covered := mgl64.Vec3{}, 0.0
		for sample := range samplesAcross * samplesAcross {
			if p := (mgl64.Vec2{place(x, sample%samplesAcross), -place(y, sample/samplesAcross)}); onCloth(p) {
				sum, covered = sum.Add(shade(p)), covered+1
			}
		}
		if covered > 0 {
			encode := func(light float64) uint8 { return uint8(255*math.Pow(min(light/covered, 1), 1/2.2) + 0.5) }
			picture.SetNRGBA(x, y, color.NRGBA{encode(sum[0]), encode(sum[1]), encode(sum[2]), uint8(255 * covered / (samplesAcross * samplesAcross))})
		}
	}
	return picture
}

func onCloth(p mgl64.Vec2) bool {
	const straight = halfSide - cornerRadius
	return math.Hypot(max(math.Abs(p[0])-straight, 0), max(math.Abs(p[1])-straight, 0)) < cornerRadius
}

func shade(p mgl64.Vec2) mgl64.Vec3 {
	light := 1 + 0.45*p.Dot(sun.Vec2())
	for _, b := range balls {
		off := p.Sub(b.center).Mul(1 / b.radius)
		if off.LenSqr() < 1 {
			return b.shade(off.Vec3(math.Sqrt(1 - off.LenSqr())))
		}
		fromShadow := off.Add(sun.Vec2().Mul(0.35)).Len()
		light *= 1 - 0.75*mgl64.Clamp((1.2-fromShadow)/0.45, 0, 1)
	}
	return cloth.Mul(light)
}

func (b ball) shade(normal mgl64.Vec3) mgl64.Vec3 {
	glint := math.Pow(max(normal.Dot(sun.Add(mgl64.Vec3{0, 0, 1}).Normalize()), 0), 90)
	rim := math.Pow(1-normal[2], 3) // mirrors the cloth
	return b.paint.Mul(0.2 + 0.85*max(normal.Dot(sun), 0)).Add(cloth.Mul(0.5 * rim)).Add(mgl64.Vec3{glint, glint, glint})
}
