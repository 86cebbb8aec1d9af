package rigid

import "github.com/go-gl/mathgl/mgl64"

// Settings are the laws of a world. Start from [DefaultSettings].
type Settings struct {
	Gravity     mgl64.Vec3 // uniform acceleration, m/s²
	Step        float64    // s
	Integrator  Integrator
	Tolerance   float64 // relative error allowed in each step of RK45
	Gravitation Gravitation
	Fluids      []Fluid
	Pairs       []Pair // override the geometric mean for two materials
	Seed        uint64 // for emitters
	NoSleep     bool   // keeps every body awake
	Flat        bool   // in a world that is the same on both sides of z = 0, keeps in that plane the bodies that lie and move in it
	Cell        Cell   // periodic; zero for open space
}

// DefaultSettings returns Earth's gravity along −Y, and Verlet steps of 1/240 s.
func DefaultSettings() Settings {
	return Settings{Gravity: mgl64.Vec3{0, -9.81, 0}, Step: 1.0 / 240, Tolerance: 1e-12}
}

// Integrator is a method of moving bodies under forces.
type Integrator int

const (
	Verlet          Integrator = iota // second order and symplectic; subdivides where forces are stiff
	Euler                             // the textbook's explicit method, which gains energy
	SymplecticEuler                   // velocity first, then position
	RK4                               // classical Runge-Kutta
	RK45                              // Dormand-Prince; subdivides to Settings.Tolerance
)

// NewtonsConstant is the constant of gravitation in m³/(kg·s²).
const NewtonsConstant = 6.6743e-11

// Gravitation is the attraction between all bodies. A Constant of zero turns it off.
type Gravitation struct {
	Constant  float64
	Softening float64 // Plummer length, m
}

// Fluid gives buoyancy and drag. Where fluids overlap the densest one acts, so air lies above water.
type Fluid struct {
	Density         float64    // kg/m³
	Viscosity       float64    // Pa·s: drag 6πηrv, and torque 8πηr³ω against spin
	DragCoefficient float64    // C in ½ρC·A·v²
	Magnus          float64    // C in the lift ½ρC·A·r·(ω × v); 0 for none
	Flow            mgl64.Vec3 // wind or current, m/s
	HasLevel        bool       // false: the fluid is everywhere
	Level           float64    // y of its surface, m
}

// Surface holds the coefficients of a contact.
type Surface struct {
	Restitution       float64 // 0 to 1
	Friction          float64 // kinetic
	StaticFriction    float64 // a value below Friction counts as Friction
	RollingResistance float64 // μ in the torque μ·N·r against rolling
	SpinResistance    float64 // μ in the torque μ·N·r about the normal

	// Where these are not nil they stand in place of Restitution, at a speed of approach, and of Friction,
	// at a speed of slip. They must depend only on their argument, and may be called from several
	// goroutines. They are pointers so that surfaces can be compared: give all bodies of a material the same.
	RestitutionAt, FrictionAt *func(speed float64) float64
}

// Material is what a body or an obstacle is made of. Two materials meet at the geometric mean of
// each coefficient, unless Settings.Pairs names them.
type Material struct {
	Name string
	Surface
	Sticky bool // it welds to whatever it touches
}

// Pair gives the coefficients where the materials named A and B meet, in either order.
type Pair struct {
	A, B string
	Surface
}
