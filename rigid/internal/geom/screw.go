package geom

// Screw is a linear part and then an angular one: a velocity and a spin, or a force and a torque.
type Screw [6]float64

// Set joins the two parts. A screw is always filled in place: copying one just written would stall the processor.
func (a *Screw) Set(linear, angular Vec) {
	a[0], a[1], a[2], a[3], a[4], a[5] = linear.X, linear.Y, linear.Z, angular.X, angular.Y, angular.Z
}

func (a *Screw) Linear() Vec  { return Vec{a[0], a[1], a[2]} }
func (a *Screw) Angular() Vec { return Vec{a[3], a[4], a[5]} }

func (a *Screw) Dot(b *Screw) float64 {
	return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] + a[3]*b[3] + a[4]*b[4] + a[5]*b[5]
}

// Power returns the dot product with a velocity and a spin.
func (a *Screw) Power(velocity, spin Vec) float64 {
	return a[0]*velocity.X + a[1]*velocity.Y + a[2]*velocity.Z + a[3]*spin.X + a[4]*spin.Y + a[5]*spin.Z
}

// AddScaled adds s·b to a.
func (a *Screw) AddScaled(b *Screw, s float64) {
	a[0], a[1], a[2], a[3], a[4], a[5] = a[0]+b[0]*s, a[1]+b[1]*s, a[2]+b[2]*s, a[3]+b[3]*s, a[4]+b[4]*s, a[5]+b[5]*s
}

// SetOpposed gives two sides the screws of a force at an arm of the first, and of its opposite at an arm of the second.
func SetOpposed(sides *[2]Screw, force, armA, armB Vec) {
	sides[0].Set(force, armA.Cross(force))
	sides[1].Set(force.Neg(), force.Cross(armB))
}
