package scenes

import (
	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes/internal/decode"
	"github.com/carom-sim/carom/scenes/internal/text"
	"github.com/carom-sim/carom/scenes/internal/tree"
	"github.com/go-gl/mathgl/mgl64"
)

// Instrument measures a run, and has no effect on it. Each point of a ruler or a protractor is a
// body's centre of mass plus an anchor in that body's axes, or with no body a point in the world.
type Instrument struct {
	Name string `key:"name" doc:"What plots and stopwatches call it."`
	Kind string `key:"kind" choices:"ruler protractor stopwatch photogate" required:"" doc:"What it measures."`

	Vertex       string     `key:"vertex" only:"protractor" doc:"The body at the corner of the angle. Default: the world."`
	AnchorVertex mgl64.Vec3 `key:"anchor_vertex" only:"protractor" unit:"m" doc:"The corner: from that body's centre in its axes, or a point in the world."`
	A            string     `key:"a" only:"ruler protractor" doc:"The body at one end. Default: the world."`
	AnchorA      mgl64.Vec3 `key:"anchor_a" only:"ruler protractor" unit:"m" doc:"That end: from the centre of a in its axes, or a point in the world."`
	B            string     `key:"b" only:"ruler protractor" doc:"The body at the other end. Default: the world."`
	AnchorB      mgl64.Vec3 `key:"anchor_b" only:"ruler protractor" unit:"m" doc:"That end: from the centre of b in its axes, or a point in the world."`
	Direction    mgl64.Vec3 `key:"direction" only:"protractor" doc:"A fixed direction to measure from, in place of b."`
	Axis         mgl64.Vec3 `key:"axis" only:"protractor" doc:"Gives the angle a sign: anticlockwise seen from the tip of this is positive."`

	Position mgl64.Vec3 `key:"position" only:"stopwatch photogate" unit:"m" doc:"Where it stands."`
	Normal   mgl64.Vec3 `key:"normal" only:"photogate" default:"[1, 0, 0]" doc:"The way through the gate."`
	Radius   float64    `key:"radius" only:"photogate" unit:"m" range:"(0,)" default:"0.15" doc:"It times the bodies whose centres pass within this of its position."`

	From  string  `key:"from" only:"stopwatch" doc:"A photogate whose first pass from start on starts it."`
	To    string  `key:"to" only:"stopwatch" doc:"A photogate whose next pass stops it."`
	Start float64 `key:"start" only:"stopwatch" unit:"s" range:"[0,)" doc:"The time at which it starts."`
	Until float64 `key:"until" only:"stopwatch" unit:"s" range:"(0,)" doc:"The time at which it stops. Default: never."`

	at place
}

func (i *Instrument) where() *place             { return &i.at }
func (i *Instrument) naming() (*string, string) { return &i.Name, i.Kind }
func (i Instrument) variant() string            { return i.Kind }
func (i *Instrument) hasArms() bool             { return i.Kind == "ruler" || i.Kind == "protractor" }

// build adds nothing, since the world does not know of instruments.
func (*Instrument) build(*builder, Origin) {}

func (i *Instrument) settle(d *decode.Decoder, n *tree.Node) {
	Period{i.Start, i.Until}.vet(d, n)
	needsDirection(d, n, "normal", i.Normal)
	if i.Direction != (mgl64.Vec3{}) && (i.B != "" || i.AnchorB != mgl64.Vec3{}) {
		d.At(n.Get("direction"), "give a direction or the end b, not both")
	}
}

func (i *Instrument) check(c *checker, origin Origin) {
	for _, end := range [][2]string{{".vertex", i.Vertex}, {".a", i.A}, {".b", i.B}} {
		c.body(func() string { return origin.Path() + end[0] }, end[1])
	}
	for _, gate := range [][2]string{{".from", i.From}, {".to", i.To}} {
		if at, ok := c.names["instruments"][gate[1]]; gate[1] != "" && !(ok && c.scene.Instruments[at].Kind == "photogate") {
			c.AtPath(origin.Path()+gate[0], "there is no photogate %s", text.Quote(gate[1]))
		}
	}
}

// instruments leaves out those whose bodies have gone, and moves the stopwatches back.
func (c *capturer) instruments() (all []Instrument) {
	gone := func(name string) bool {
		_, found := FindBody(c.world, name)
		return name != "" && !found
	}
	for _, item := range c.scene.Instruments {
		period, _ := later(rigid.Period{Start: item.Start, Until: item.Until}, c.world.Time())
		item.Start, item.Until, item.at = period.Start, period.Until, place{}
		if !gone(item.Vertex) && !gone(item.A) && !gone(item.B) {
			all = append(all, item)
		}
	}
	return all
}
