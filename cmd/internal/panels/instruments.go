//go:build !nopanels && !(linux && arm64)

package panels

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/carom-sim/carom/cmd/internal/instruments"
	"github.com/carom-sim/carom/scenes"
)

// How many of a photogate's passes show beside other instruments, and when it is alone.
const passesInBrief, passesListed = 3, 12

func (p *panels) drawInstruments() {
	count := min(len(p.s.Scene().Instruments), maxItems)
	if count > 0 {
		p.heading("Instruments")
	}
	for i := range count {
		imgui.PushIDInt(int32(i))
		p.drawInstrument(i, passesInBrief)
		imgui.PopID()
	}
}

func (p *panels) drawInstrument(index, passes int) {
	const digits = 6
	in, now := p.s.Scene().Instruments[index], p.s.Time()
	show := func(label, reading string) {
		p.reading(shortened(label, labelEms*p.em), func(at imgui.Vec2, width float32) { textAt(at, shortened(reading, width), ink) })
	}
	switch in.Kind {
	case "photogate":
		count, last := p.s.Charts().Passes(in, now, passes)
		if count == 0 {
			show(in.Name, "not passed yet")
			p.tip("A gate times what passes once it is there. Restart to time the whole run.")
		}
		for i, pass := range last {
			show(fmt.Sprintf("%s, %d", in.Name, count-len(last)+i+1), instruments.Figure(pass.Time, digits, "s")+"   "+instruments.Figure(pass.Speed, digits-1, "m/s"))
			p.tip(fmt.Sprintf("%s passed at %.12g s, at %.12g m/s", pass.Body, pass.Time, pass.Speed))
		}
	case "stopwatch":
		seconds, running := p.s.Charts().Elapsed(in, now)
		show(in.Name, instruments.Figure(seconds, digits, "s"))
		if in.From != "" || in.To != "" {
			return
		}
		imgui.SameLineV(imgui.ContentRegionAvail().X-3*p.em, 0)
		if imgui.TextLink(map[bool]string{false: "Start###press", true: "Stop###press"}[running && seconds > 0]) {
			p.s.PressStopwatch(index)
		}
	default:
		reading := "–"
		if value, ok := instruments.Read(p.s.World(), in); ok {
			reading = instruments.Figure(value, digits-1, map[string]string{"ruler": "m", "protractor": "°"}[in.Kind])
		}
		show(in.Name, reading)
		p.offerPlot(scenes.Plot{Quantity: "reading", Body: in.Name})
	}
}
