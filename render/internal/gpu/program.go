//go:build cgo

// Package gpu wraps the few kinds of OpenGL object that package render uses. The zero value of
// each is ready to use, and makes its OpenGL object when first needed.
package gpu

import (
	"fmt"
	"strings"

	"github.com/carom-sim/carom/shaders"
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

// Unit is a texture unit. Each sampler of the shaders has one to itself.
type Unit uint32

// The units, in the order of samplers.
const (
	Picture Unit = iota
	SphereShadows
	SolidShadows
	GroundShade
	Numbers
	Neighbors
	Glyphs
	ContactShade
)

var samplers = []string{"picture", "sphereShadows", "solidShadows", "groundShade", "numberMap", "neighborList", "glyphMap", "contactShade"}

// The binding points of the uniform blocks, in the order of blocks.
const (
	ViewBlock = iota
	StudioBlock
)

var blocks = []string{"View", "Studio"}

// Features is a set of macros that chooses a variant of a pass.
type Features uint64

// The features, in the order of macros. The shaders say what each does.
const (
	DepthOnly Features = 1 << iota
	TrueDepth
	Plain
	Few
	WithNeighbors
	Mirrors
	Bands
	PoolBalls
	AnyWood
	AnyFelt
	AnyGlass
	WithSphereShadows
	WithSolidShadows
	MovingSun
	Ground
	Sky
	Grid
	Wall
	Backdrop
	Transparent
	Contact
	Positions
	Stripes
	Clear
	Tint
	Ghost
	Round
	Encode
	formUnit                   // the three bits from here hold the value of FORM
	finishUnit = formUnit << 3 // and those from here up that of FINISH
)

var macros = strings.Fields(`DEPTH_ONLY TRUE_DEPTH PLAIN FEW NEIGHBORS MIRRORS BANDS POOL_BALLS ANY_WOOD
	ANY_FELT ANY_GLASS SPHERE_SHADOWS SOLID_SHADOWS MOVING_SUN GROUND SKY GRID WALL BACKDROP TRANSPARENT CONTACT POSITIONS STRIPES
	CLEAR TINT GHOST ROUND ENCODE`)

// Finish returns the features that set the macro FINISH.
func Finish(finish uint8) Features { return Features(finish) * finishUnit }

// Form returns the features that set the macro FORM.
func Form(form uint8) Features { return Features(form) * formUnit }

// If returns f if a condition holds, and else no features.
func (f Features) If(condition bool) Features {
	if condition {
		return f
	}
	return 0
}

type variant struct {
	pass     string
	features Features
}

// defines returns the macros for one stage, VERTEX or FRAGMENT.
func (v variant) defines(stage string) []string {
	defines := []string{stage, fmt.Sprint("FINISH ", uint32(v.features/finishUnit)), fmt.Sprint("FORM ", uint32(v.features%finishUnit/formUnit))}
	for bit, macro := range macros {
		if v.features>>bit&1 != 0 {
			defines = append(defines, macro)
		}
	}
	return defines
}

// Programs compiles each variant of a pass when it is first used.
type Programs struct {
	// Err is the first failure to compile. Drawing goes on, with nothing from that pass.
	Err      error
	compiled map[variant]uint32
	current  uint32
}

// Use makes a variant of a pass the current program.
func (p *Programs) Use(pass string, features Features) {
	v := variant{pass, features}
	program, ok := p.compiled[v]
	if !ok {
		var err error
		if program, err = link(v); err != nil && p.Err == nil {
			p.Err = fmt.Errorf("the graphics driver cannot compile the %s shader: %w", pass, err)
		}
		if p.compiled == nil {
			p.compiled = map[variant]uint32{}
		}
		p.compiled[v] = program
	}
	p.current = program
	gl.UseProgram(program)
}

// Set sets a vec4 uniform of the current program, or an array of them. The name ends with a zero byte.
func (p *Programs) Set(name string, values ...mgl32.Vec4) {
	gl.Uniform4fv(gl.GetUniformLocation(p.current, gl.Str(name)), int32(len(values)), &values[0][0])
}

// Delete frees every program.
func (p *Programs) Delete() {
	for _, program := range p.compiled {
		gl.DeleteProgram(program)
	}
	*p = Programs{}
}

func link(v variant) (uint32, error) {
	program := gl.CreateProgram()
	for stage, kind := range map[string]uint32{"VERTEX": gl.VERTEX_SHADER, "FRAGMENT": gl.FRAGMENT_SHADER} {
		source, err := shaders.Source(v.pass, v.defines(stage)...)
		if err == nil {
			err = attach(program, kind, source)
		}
		if err != nil {
			return program, err
		}
	}
	gl.LinkProgram(program)
	if err := check(program, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog); err != nil {
		return program, err
	}
	gl.UseProgram(program)
	for unit, name := range samplers {
		gl.Uniform1i(gl.GetUniformLocation(program, gl.Str(name+"\x00")), int32(unit))
	}
	for binding, name := range blocks {
		if index := gl.GetUniformBlockIndex(program, gl.Str(name+"\x00")); index != gl.INVALID_INDEX {
			gl.UniformBlockBinding(program, index, uint32(binding))
		}
	}
	return program, nil
}

func attach(program, kind uint32, source string) error {
	shader := gl.CreateShader(kind)
	defer gl.DeleteShader(shader)
	text, free := gl.Strs(source + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	gl.AttachShader(program, shader)
	return check(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog)
}

func check(object, status uint32, get func(uint32, uint32, *int32), log func(uint32, int32, *int32, *uint8)) error {
	var ok, length int32
	if get(object, status, &ok); ok == gl.TRUE {
		return nil
	}
	message := make([]byte, 2000)
	log(object, int32(len(message)), &length, &message[0])
	return fmt.Errorf("%s", message[:length])
}
