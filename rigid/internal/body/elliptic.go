package body

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// elliptic has Jacobi's elliptic functions and their integrals, for one parameter m. They are given by the
// amplitude, whose sine is sn and whose cosine is cn.
type elliptic struct {
	complement float64 // 1 − m: above 0, and at most 1
}

// delta returns dn.
func (e elliptic) delta(sn, cn float64) float64 { return math.Sqrt(cn*cn + e.complement*sn*sn) }

// amplitude returns am u, by the arithmetic-geometric mean.
func (e elliptic) amplitude(u float64) float64 {
	var means [16][2]float64
	a, b, n := 1.0, math.Sqrt(e.complement), 0
	for ; a-b > geom.Epsilon*a && n < len(means); n++ {
		means[n] = [2]float64{a, b}
		a, b = (a+b)/2, math.Sqrt(a*b)
	}
	angle := a * u
	for n--; n >= 0; n-- { // Gauss's transformation, backwards, which keeps each quarter turn
		a, b = means[n][0], means[n][1]
		sin, cos := math.Sincos(angle)
		dn := math.Sqrt((a+b)*(a+b)*cos*cos + 4*a*b*sin*sin)
		angle += math.Atan2(sin*cos*(2*a-dn), dn*cos*cos+2*a*sin*sin)
	}
	return angle
}

// integrals returns the u that has an amplitude, and the integral of cn²/(1 + n·sn²) from 0 to there. n must
// not be negative.
func (e elliptic) integrals(amplitude, n float64) (u, weighted float64) {
	halves := math.Round(amplitude / math.Pi)
	sn, cn := math.Sincos(amplitude - halves*math.Pi)
	u, weighted = e.withinQuarter(sn, cn, n)
	if halves != 0 {
		quarter, whole := e.withinQuarter(1, 0, n)
		u, weighted = u+2*halves*quarter, weighted+2*halves*whole
	}
	return u, weighted
}

func (e elliptic) withinQuarter(sn, cn, n float64) (u, weighted float64) {
	first, third := carlson(cn*cn, cn*cn+e.complement*sn*sn, 1, 1+n*sn*sn)
	return sn * first, sn*first - (1+n)*sn*sn*sn*third/3
}

// carlson returns his symmetric integrals R_F(x, y, z) and R_J(x, y, z, p), for a p that is the largest. The
// duplication theorem brings the arguments together, until a series of third order is exact to rounding.
func carlson(x, y, z, p float64) (first, third float64) {
	weight, spread := 1.0, (p-x)*(p-y)*(p-z)
	for ; p-min(x, y) > 1e-4*p; weight /= 4 {
		rx, ry, rz, rp := math.Sqrt(x), math.Sqrt(y), math.Sqrt(z), math.Sqrt(p)
		d, shift := (rp+rx)*(rp+ry)*(rp+rz), rx*ry+ry*rz+rz*rx
		root := math.Sqrt(weight*weight*weight*spread)/d + 1e-100
		third += 6 * weight * math.Atan(root) / (root * d)
		x, y, z, p = (x+shift)/4, (y+shift)/4, (z+shift)/4, (p+shift)/4
	}
	mean := (x + y + z) / 3
	dx, dy, dz := 1-x/mean, 1-y/mean, 1-z/mean
	first = (1 - (dx*dy-dz*dz)/10 + dx*dy*dz/14) / math.Sqrt(mean)
	mean = (x + y + z + 2*p) / 5
	dx, dy, dz, dp := 1-x/mean, 1-y/mean, 1-z/mean, 1-p/mean
	second := dx*dy + dy*dz + dz*dx - 3*dp*dp
	return first, third + weight*(1-3*second/14+(dx*dy*dz+2*second*dp+4*dp*dp*dp)/6)/(mean*math.Sqrt(mean))
}
