package solver

// planBand orders the ties for the band. The order of the steps suits a tree. A sheet is far narrower
// if a wave crosses it, which is Cuthill and McKee's order.
func (o *order) planBand(s *System) {
	o.banding = o.banding[:0]
	for _, step := range o.steps {
		o.banding = append(o.banding, step.tie)
	}
	o.bandCost = o.costAsBand(s, o.banding)
	if !o.looped {
		return
	}
	o.spreadWave(s)
	if cost := o.costAsBand(s, o.wave); cost < o.bandCost {
		o.banding, o.wave, o.bandCost = o.wave, o.banding, cost
	}
}

// spreadWave lists the ties breadth first from that of the first step, which is at an edge.
func (o *order) spreadWave(s *System) {
	clear(o.done)
	o.wave = o.wave[:0]
	reach := func(tie int32) {
		if !o.done[tie] {
			o.done[tie], o.wave = true, append(o.wave, tie)
		}
	}
	for _, step := range o.steps {
		next := len(o.wave)
		for reach(step.tie); next < len(o.wave); next++ {
			for _, i := range s.bodiesOf(o.wave[next]) {
				for k := &o.knots[i]; k.degree < int32(k.tied.Len()); k.degree++ { // which the steps left at 0
					reach(o.tied[k.tied.First+k.degree])
				}
			}
		}
	}
}

// costAsBand returns the multiplications that factoring takes with the ties in some order.
func (o *order) costAsBand(s *System, ties []int32) (cost float64) {
	for _, i := range o.bodies {
		o.knots[i].first = -1
	}
	var rows int32
	for _, tie := range ties {
		axes, width := int32(s.list[tie].axes.Len()), int32(0)
		for _, i := range s.bodiesOf(tie) {
			if o.knots[i].first < 0 {
				o.knots[i].first = rows
			}
			width = max(width, rows-o.knots[i].first+axes/2)
		}
		// Each entry of a row takes half the width to factor, and the products of two screws to fill.
		rows, cost = rows+axes, cost+float64(axes)*float64(width)*float64(width+24)/2
	}
	return cost
}
