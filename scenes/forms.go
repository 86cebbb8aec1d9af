package scenes

// This file reads the values that can be written in more than one way.

import (
	"math"
	"reflect"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/tree"
	"github.com/go-gl/mathgl/mgl64"
)

func into(pointer any) reflect.Value { return reflect.ValueOf(pointer).Elem() }

// turnForm and quaternionForm are the two ways to write an Orientation.
type turnForm struct {
	Axis    mgl64.Vec3 `key:"axis" required:"" doc:"The direction that it is turned about."`
	Degrees float64    `key:"degrees" unit:"deg" required:"" doc:"The angle, anticlockwise seen from the tip of the axis."`
}

type quaternionForm struct {
	W float64 `key:"w" doc:"The cosine of half the angle."`
	X float64 `key:"x" doc:"The axis times the sine of half the angle."`
	Y float64 `key:"y" doc:"The axis times the sine of half the angle."`
	Z float64 `key:"z" doc:"The axis times the sine of half the angle."`
}

func (o *Orientation) decode(d *decoder, n *tree.Node, k *key) {
	before := d.count
	var q mgl64.Quat
	switch {
	case n.Kind != tree.Map:
		d.at(n, "orientation is {axis, degrees} or {w, x, y, z}, not %s", describe(n))
	case n.Get("w") != nil:
		var form quaternionForm
		d.fields(n, into(&form), "a quaternion")
		q = mgl64.Quat{W: form.W, V: mgl64.Vec3{form.X, form.Y, form.Z}}
	default:
		var form turnForm
		d.fields(n, into(&form), "orientation")
		if q = mgl64.QuatIdent(); form.Degrees != 0 {
			q = mgl64.QuatRotate(mgl64.DegToRad(form.Degrees), form.Axis.Normalize())
		}
	}
	if length := q.Len(); length > 0 && length < math.Inf(1) {
		*o = Orientation(unitQuat(q))
	} else if d.count == before {
		d.at(n, "orientation needs an axis, or a quaternion, that is not all zeros")
	}
}

// unitQuat leaves a quaternion alone if it is of length 1 to rounding, so that a saved one keeps its bits.
func unitQuat(q mgl64.Quat) mgl64.Quat {
	if length := q.Len(); math.Abs(length-1) > 1e-14 {
		return q.Scale(1 / length)
	}
	return q
}

// Quat returns the rotation, which for the zero value is the identity.
func (o Orientation) Quat() mgl64.Quat {
	if o == (Orientation{}) {
		return mgl64.QuatIdent()
	}
	return mgl64.Quat(o)
}

func (i *Inertia) decode(d *decoder, n *tree.Node, k *key) {
	before := d.count
	switch {
	case n.Kind == tree.Scalar:
		var word string
		d.word(n, into(&word), &key{name: "inertia", choices: []string{"solid", "shell"}})
		i.Shell = word == "shell"
		return
	case n.Kind == tree.List && len(n.Items) > 0 && n.Items[0].Kind == tree.List:
		var rows [3]mgl64.Vec3
		d.vector(n, into(&rows), k)
		i.Tensor = mgl64.Mat3FromRows(rows[0], rows[1], rows[2])
	case n.Kind == tree.List && len(n.Items) == 9:
		d.vector(n, into(&i.Tensor), k)
	default:
		var moments mgl64.Vec3
		d.vector(n, into(&moments), k)
		i.Tensor = mgl64.Diag3(moments)
	}
	if fault := inertiaFault(i.Tensor); fault != "" && d.count == before {
		d.at(n, "no body has this inertia: %s", fault)
	}
}

// inertiaFault says why no body can have a tensor, or returns "".
func inertiaFault(t mgl64.Mat3) string {
	const slack = 1e-9 // a flat body lies just on the limit
	trace := t.Trace()
	t = t.Mul(1 / trace)
	positive := func(m mgl64.Mat3) bool { return m[0] > 0 && m.Mat2().Det() > 0 && m.Det() > 0 }
	switch {
	case !(trace > 0) || !positive(t):
		return "its principal moments must all be above 0"
	case !t.ApproxFuncEqual(t.Transpose(), func(a, b float64) bool { return math.Abs(a-b) <= slack }):
		return "the tensor must be symmetric"
	// ½·trace − I is the second moment of the mass, which cannot be negative in any direction.
	case !positive(mgl64.Ident3().Mul(0.5 + slack).Sub(t)):
		return "no moment can be more than the other two together"
	}
	return ""
}

func (p *Playback) decode(d *decoder, n *tree.Node, k *key) {
	if n.Kind == tree.Map && len(n.Items) == 2 && n.Get("keyframes") != nil {
		n = n.Get("keyframes")
	}
	if n.Kind == tree.List {
		d.list(n, into(&p.Keyframes), k)
		return
	}
	rate := *layoutOf(reflect.TypeFor[PlaybackKeyframe]()).keys[1]
	rate.name = "playback"
	p.Rate, _ = d.number(n, &rate)
}

func (t *Template) decode(d *decoder, n *tree.Node, k *key) {
	for _, own := range []string{"name", "position"} {
		if at := n.Find(own); at >= 0 {
			d.at(&n.Items[at-1], "the fill or the emitter chooses each body's %s; remove it here", own)
		}
	}
	var high Body
	d.side, d.ranged = "min", false
	d.fields(n, into(&t.Min), "a body")
	if d.side = "max"; d.ranged {
		d.fields(n, into(&high), "a body")
		t.Max = &high
	}
	d.side = ""
	if t.Max != nil && len(high.Spheres) != len(t.Min.Spheres) {
		d.at(n, "min and max must have the same number of spheres")
	}
}

func (t *Trails) decode(d *decoder, n *tree.Node, k *key) {
	keys := layoutOf(reflect.TypeFor[Trails]()).keys
	switch n.Kind {
	case tree.Map:
		d.fields(n, into(t), "trails")
	case tree.List:
		d.list(n, into(&t.Bodies), keys[1])
	default:
		duration := *keys[0]
		duration.name = "trails"
		t.Duration, _ = d.number(n, &duration)
	}
}

func (p *Plot) decode(d *decoder, n *tree.Node, k *key) {
	if n.Kind != tree.Scalar {
		d.fields(n, into(p), "a plot")
		return
	}
	quantity := *n
	if dot := strings.LastIndexByte(n.Text, '.'); dot >= 0 {
		body := *n
		body.Text, quantity.Text = n.Text[:dot], n.Text[dot+1:]
		p.Body, _ = d.text(&body, k)
	}
	d.word(&quantity, into(&p.Quantity), layoutOf(reflect.TypeFor[Plot]()).keys[0])
}

func (g *Gradient) decode(d *decoder, n *tree.Node, k *key) {
	keys := layoutOf(reflect.TypeFor[Gradient]()).keys
	switch g.Axis = "y"; n.Kind {
	case tree.Map:
		d.fields(n, into(g), "gradient")
	case tree.List:
		d.list(n, into(&g.Colors), keys[1])
	default:
		d.word(n, into(&g.Axis), keys[0])
	}
	if len(g.Colors) == 1 {
		d.at(n, "a gradient needs two or more colours")
	}
}
