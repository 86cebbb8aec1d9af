package joint

import "slices"

// In a periodic cell a tie holds the image that was nearest when it was made, however far its ends then go. So a
// chain can close on itself round the cell.

// ChooseImage has a spring hold the image of its side B that is nearest now.
func (s *Set) ChooseImage(t *Tie) {
	t.Image = vec{}
	if s.Bodies.Cell.Repeats {
		var line Line
		s.MeasureNow(&line, t)
		t.Image = s.Bodies.Cell.Shift(line.Normal.Scale(-line.Length))
	}
}

// ChooseImages does the same for each straight part of a link.
func (s *Set) ChooseImages(l *Link) {
	l.Via = slices.Clone(l.Via)
	run := Tie{BodyA: l.BodyA, AnchorA: l.AnchorA}
	for k := range l.Via {
		p := &l.Via[k]
		run.BodyB, run.AnchorB = p.Body, p.Anchor
		s.ChooseImage(&run)
		p.Image, run.BodyA, run.AnchorA = run.Image, p.Body, p.Anchor
	}
	run.BodyB, run.Carrier, run.AnchorB = l.BodyB, l.Carrier, l.AnchorB
	s.ChooseImage(&run)
	l.Image = run.Image
}

// ChooseAllImages follows a change of the cell.
func (s *Set) ChooseAllImages() {
	for k := range s.Springs.Items {
		s.ChooseImage(&s.Springs.Items[k].Tie)
	}
	for k := range s.Links.Items {
		s.ChooseImages(&s.Links.Items[k])
	}
	for k := range s.Joints.Items {
		s.ChooseImage(&s.Joints.Items[k].Tie)
	}
}

// ImageAfter returns the shift from the kth side of a link or a joint to the image of the next one that it holds.
func (s *Set) ImageAfter(id int32, k int) vec {
	if j := s.JointOf(id); j != nil {
		return j.Image
	}
	l := &s.Links.Items[s.All[id].Item]
	if k < len(l.Via) {
		return l.Via[k].Image
	}
	return l.Image
}
