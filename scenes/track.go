package scenes

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes/internal/decode"
	"github.com/carom-sim/carom/scenes/internal/text"
	"github.com/carom-sim/carom/scenes/internal/tree"
)

// sections are the names of rigid's, in its order.
var sections = []string{"strip", "rails", "pipe", "trough"}

func (o Obstacle) section() string { return cmp.Or(o.Section, sections[rigid.Strip]) }

// vetBank catches an angle that was meant in degrees.
func (o *Obstacle) vetBank(d *decode.Decoder, n *tree.Node) {
	if i := slices.IndexFunc(o.Bank, func(angle float64) bool { return math.Abs(angle) > math.Pi*(1+1e-9) }); i >= 0 {
		d.At(n.Get("bank"), "bank is at most half a turn either way, and %.4g is in radians; for degrees write %.4g deg", o.Bank[i], o.Bank[i])
	}
}

func (b *builder) track(o *Obstacle, tag *Tag) *rigid.Track {
	section := slices.Index(sections, o.section())
	if section < 0 {
		b.AtPath(tag.Origin.Path(), "section cannot be %s%s", text.Quote(o.Section), text.Hint(o.Section, sections))
		return nil
	}
	track, err := rigid.NewTrack(rigid.TrackDef{
		Path: o.Path, Closed: o.Closed, Section: rigid.Section(section), Width: o.Width, Gauge: o.Gauge, Radius: o.Radius, Bank: o.Bank,
	})
	b.refuse(tag.Origin.Path(), err)
	return track
}

func (o *Obstacle) captureTrack(track *rigid.Track, _ *Tag) {
	d := track.Def()
	o.Path, o.Closed, o.Section, o.Bank = slices.Clone(d.Path), d.Closed, sections[d.Section], slices.Clone(d.Bank)
	o.Width, o.Gauge, o.Radius = d.Width, d.Gauge, d.Radius
}
