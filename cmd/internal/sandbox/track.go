package sandbox

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom-sim/carom/cmd/internal/shapes"
	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
)

const (
	troughRadii = 1.5 // of a new track, in radii of a new ball
	pointReach  = 10  // pixels, within which a press takes hold of a point
	mostPoints  = 200 // of a track whose points are shown
)

// laying is a press of the track tool. It shapes a copy of the selected track, or of a new one, and
// makes that an edit on Release.
type laying struct {
	plainGesture
	s     *Sandbox
	press Pointer
	def   rigid.TrackDef
	place rigid.Obstacle // the track that is being changed; its ID is zero for a new one
	held  int            // the point that the pointer moves
	// added says that the press made that point, and moved that it has been dragged.
	added, moved bool
}

// selectedTrack returns the selection as the track tool can change it, or else the start of a new track.
func (s *Sandbox) selectedTrack() *laying {
	id, _ := s.selection.Object.(rigid.ObstacleID)
	o, _ := s.World().Obstacle(id)
	track, isTrack := o.Def.Shape.(*rigid.Track)
	if !isTrack || len(s.trackStart) > 0 {
		def := rigid.TrackDef{Section: rigid.Trough, Path: slices.Clone(s.trackStart)}
		return &laying{s: s, def: def, place: rigid.Obstacle{Orientation: mgl64.QuatIdent()}, held: -1}
	}
	def := track.Def()
	def.Path, def.Bank = slices.Clone(def.Path), slices.Clone(def.Bank)
	return &laying{s: s, def: def, place: o, held: -1}
}

func (l *laying) isNew() bool { return l.place.ID == rigid.ObstacleID{} }

func (l *laying) inWorld(point mgl64.Vec3) mgl64.Vec3 {
	return l.place.Position.Add(l.place.Orientation.Rotate(point))
}

func (l *laying) inTrack(point mgl64.Vec3, p Pointer) mgl64.Vec3 {
	grain := gridGrain * p.PixelSize(point)
	if p.Free {
		grain /= gridGrain
	}
	return roundChanged(mgl64.Vec3{}, l.place.Orientation.Conjugate().Rotate(point.Sub(l.place.Position)), grain)
}

// beginTrack takes hold of a point under the pointer, or else adds one: into the track if the pointer
// is on it, and otherwise at its end. It returns nil on another track, for a click to select that.
func (s *Sandbox) beginTrack(p Pointer) gesture {
	l := s.selectedTrack()
	l.press = p
	nearest := float64(pointReach)
	for i, point := range l.def.Path {
		point = l.inWorld(point)
		if _, gap := p.ClosestOnSegment(point, point); gap < nearest*p.PixelSize(point) && len(l.def.Path) <= mostPoints {
			l.held, nearest = i, gap/p.PixelSize(point)
		}
	}
	id, _ := p.Obstacle(s.World()).Object.(rigid.ObstacleID)
	under, _ := s.World().Obstacle(id)
	_, onTrack := under.Def.Shape.(*rigid.Track)
	switch {
	case l.held >= 0:
	case onTrack && id == l.place.ID:
		l.insertUnder(p)
	case onTrack && len(l.def.Path) == 0:
		return nil
	case len(l.def.Path) == 0:
		on := s.spotUnder(p)
		l.insert(0, on.point.Add(on.normal.Mul(troughRadii*s.ballRadius(p.PixelSize(p.Focus)))), p)
	case l.def.Closed:
		return nil
	default:
		l.insert(len(l.def.Path), p.upright(l.inWorld(l.def.Path[len(l.def.Path)-1])), p)
	}
	if l.isNew() {
		l.def.Radius = Significant(troughRadii*s.ballRadius(p.PixelSize(p.Focus)), 2)
	}
	return l
}

// insertUnder adds a point between the two whose chord is nearest the pointer.
func (l *laying) insertUnder(p Pointer) {
	path, best, at := l.def.Path, shapes.Miss.Distance, 0
	var on mgl64.Vec3
	for i := range path {
		point, gap := p.ClosestOnSegment(l.inWorld(path[i]), l.inWorld(path[(i+1)%len(path)]))
		if gap < best && (i+1 < len(path) || l.def.Closed) {
			best, at, on = gap, i+1, point
		}
	}
	l.insert(at, p.upright(on), p)
}

// insert keeps a new point in the very plane of the one before it, so that a run stays flat.
func (l *laying) insert(at int, point mgl64.Vec3, p Pointer) {
	point = l.inTrack(point, p)
	if at > 0 {
		point = roundChanged(l.def.Path[at-1], point, gridGrain*p.PixelSize(l.inWorld(point)))
	}
	l.def.Path, l.held, l.added = slices.Insert(l.def.Path, at, point), at, true
	if len(l.def.Bank) > 1 {
		l.def.Bank = slices.Insert(l.def.Bank, at, l.def.Bank[at-1])
	}
}

func (l *laying) drag(p Pointer) {
	l.moved = l.moved || p.strayedFrom(l.press)
	if l.moved {
		p.flat = l.press.flat
		from := l.inWorld(l.def.Path[l.held])
		l.def.Path[l.held] = roundChanged(l.def.Path[l.held], l.inTrack(p.upright(from), p), p.PixelSize(from))
	}
}

func (l *laying) draw(g *Guides) {
	for _, point := range l.def.Path[:min(len(l.def.Path), mostPoints)] {
		g.Dots = append(g.Dots, l.inWorld(point))
	}
	if !l.added && !l.moved {
		return
	}
	at := l.def.Path[l.held]
	g.Caption, g.At = fmt.Sprintf("%.4g, %.4g, %.4g m", at[0], at[1], at[2]), l.inWorld(at)
	track, err := rigid.NewTrack(l.def)
	if err != nil {
		if len(l.def.Path) > 2 {
			g.Caption = "too tight a bend"
		}
		return
	}
	var last rigid.Station
	for s := range track.Stations() {
		if last != (rigid.Station{}) {
			g.Lines = append(g.Lines, Line{From: l.inWorld(last.Point), To: l.inWorld(s.Point)})
		}
		last = s
	}
}

func (l *laying) finish() {
	s, clicked, last := l.s, !l.added && !l.moved, len(l.def.Path)-1
	switch {
	case l.isNew() && last == 0:
		s.trackStart = l.def.Path
		return
	case l.isNew():
		item := scenes.Obstacle{Name: s.freshName("track"), Shape: "track", Section: "trough", Radius: l.def.Radius, Path: l.def.Path}
		if s.undoable(func() error { return s.add(obstacles, item.Name, item) }) {
			s.trackStart = nil
		}
		return
	case clicked && l.press.Shift:
		l.def.Path = slices.Delete(l.def.Path, l.held, l.held+1)
		if len(l.def.Bank) > 1 {
			l.def.Bank = slices.Delete(l.def.Bank, l.held, l.held+1)
		}
	case clicked && l.held == last:
		s.Select(Selection{})
		return
	case clicked && l.held == 0 && last >= 2:
		s.EditSelection(Edit{"closed", !l.def.Closed})
		return
	case clicked:
		return
	}
	edits := []Edit{{"path", l.def.Path}}
	if len(l.def.Bank) > 1 {
		edits = append(edits, Edit{"bank", l.def.Bank})
	}
	s.EditSelection(edits...)
}
