package scenes

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes/internal/text"
	"github.com/go-gl/mathgl/mgl64"
)

// Instance is a built scene. [TagOf] gives the look and origin of each thing in World or a clone of it.
type Instance struct {
	Scene *Scene
	World *rigid.World

	notes []Problem // warnings about the scene's data files
}

// builder adds the items of a scene to a world.
type builder struct {
	*report
	scene     *Scene
	world     *rigid.World
	tied      map[string]*tiedBody // the bodies that springs and links name
	taken     map[string]bool      // the bodies' names; nil until a data file brings some that are not yet checked
	meshes    map[meshKey]*rigid.Mesh
	triangles int
	spheres   int
	notes     []Problem
}

type tiedBody struct {
	id     rigid.BodyID
	center mgl64.Vec3 // of mass, among a compound's offsets
}

func newBuilder(s *Scene) *builder {
	return &builder{report: &report{source: s.source}, scene: s, tied: map[string]*tiedBody{}, meshes: map[meshKey]*rigid.Mesh{}}
}

// Build makes a world at time 0. It reads the scene's meshes and data files, and gives unnamed
// items their default names. The error is an [*Error].
func (s *Scene) Build() (*Instance, error) {
	b := newBuilder(s)
	s.nameItems()
	s.checkRanges(b.report)
	s.check(b.report)
	for _, stage := range []func(){b.makeWorld, b.addObstacles, b.addBodies, b.addFills, b.addConnectors, b.addRegions} {
		if b.count == 0 {
			stage()
		}
	}
	if err := b.err(); err != nil {
		return nil, err
	}
	return &Instance{Scene: s, World: b.world, notes: b.notes}, nil
}

var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

// refuse reports what rigid says is wrong with the item at path, in the words of the format.
func (b *builder) refuse(path string, err error) {
	var bad *rigid.FieldError
	switch {
	case errors.As(err, &bad):
		key := strings.ToLower(wordStart.ReplaceAllString(bad.Field, "${1}_$2"))
		key = strings.NewReplacer("parts", "spheres", "shape.", "", "period.", "", "ends.", "", "surface.", "").Replace(key)
		b.atPath(strings.TrimPrefix(path+"."+key, "."), "%s %s", key, bad.Problem)
	case err != nil:
		b.atPath(path, "%v", err)
	}
}

func (b *builder) makeWorld() {
	settings, err := b.scene.Settings()
	if err == nil {
		b.world, err = rigid.NewWorld(settings)
	}
	b.refuse("", err)
}

func (b *builder) addObstacles() {
	for i := range b.scene.Obstacles {
		o, before := &b.scene.Obstacles[i], b.count
		origin := o.at.origin("obstacles", i)
		if def := b.obstacleDef(o, origin); b.count == before && def.Shape != rigid.Shape((*rigid.Mesh)(nil)) {
			if _, err := b.world.AddObstacle(def); err != nil {
				b.refuse(origin.Path(), err)
			}
		}
	}
}

func (b *builder) addBodies() {
	s := b.scene
	for _, spring := range s.Springs {
		b.tied[spring.A], b.tied[spring.B] = nil, nil
	}
	for _, link := range s.Links {
		b.tied[link.A], b.tied[link.B] = nil, nil
	}
	total := len(s.Bodies)
	for _, f := range s.Fills {
		if f.fitsByVolume() {
			total += f.Count
		}
	}
	b.world.Grow(total)
	for i := range s.Bodies {
		origin := s.Bodies[i].at.origin("bodies", i)
		def, _ := s.BodyDef(s.Bodies[i]) // its material has been checked
		def.Tag.(*Tag).Origin = origin
		if err := b.addBody(&def); err != nil {
			b.refuse(origin.Path(), err)
		}
	}
}

// watchNames makes addBody refuse a name that is taken.
func (b *builder) watchNames() {
	if b.taken != nil {
		return
	}
	b.taken = map[string]bool{}
	for body := range b.world.Bodies() {
		b.taken[body.Name] = true
	}
}

func (b *builder) addBody(def *rigid.BodyDef) error {
	if b.taken[def.Name] {
		return fmt.Errorf("the name %s is already taken; choose another", text.Quote(def.Name))
	} else if b.taken != nil {
		b.taken[def.Name] = true
	}
	b.spheres += max(len(def.Parts), 1)
	id, err := b.world.AddBody(*def)
	if _, wanted := b.tied[def.Name]; wanted && err == nil {
		b.tied[def.Name] = &tiedBody{id, centerOfMass(def.Parts)}
	}
	return err
}

func centerOfMass(parts []rigid.Part) mgl64.Vec3 {
	if len(parts) == 0 {
		return mgl64.Vec3{}
	}
	return rigid.CenterOfMass(parts)
}

func (b *builder) addConnectors() {
	for i, s := range b.scene.Springs {
		origin := s.at.origin("springs", i)
		if ends, length, ok := b.ends(origin, s.Ends, s.Length); ok {
			_, err := b.world.AddSpring(rigid.SpringDef{Name: s.Name, Tag: plainTag(origin, s.Color, s.Hidden),
				Ends: ends, Length: length, Stiffness: s.Stiffness, Damping: s.Damping})
			b.refuse(origin.Path(), err)
		}
	}
	for i, l := range b.scene.Links {
		origin, kind := l.at.origin("links", i), rigid.Rod
		if l.Kind == "rope" {
			kind = rigid.Rope
		}
		if ends, length, ok := b.ends(origin, l.Ends, l.Length); ok && length == 0 {
			b.atPath(origin.Path(), "the ends of this link are at one point; move one, or give anchor_b or a length")
		} else if ok {
			_, err := b.world.AddLink(rigid.LinkDef{Name: l.Name, Tag: plainTag(origin, l.Color, l.Hidden),
				Kind: kind, Ends: ends, Length: length, Period: rigid.Period(l.Period)})
			b.refuse(origin.Path(), err)
		}
	}
}

func plainTag(origin Origin, color *Color, hidden bool) *Tag {
	return &Tag{Look: Look{Color: orZero(color), Hidden: hidden}, Origin: origin}
}

// ends finds the bodies of a spring or a link, and its length if it has none.
func (b *builder) ends(origin Origin, e Ends, given *float64) (ends rigid.Ends, length float64, ok bool) {
	end := func(key, name string, anchor *mgl64.Vec3) (id rigid.BodyID, point mgl64.Vec3) {
		body := b.tied[name]
		switch {
		case name == "" && key == ".b":
			return id, orZero(anchor)
		case body == nil:
			b.atPath(origin.Path()+key, "there is no body %s at the start", text.Quote(name))
			ok = false
			return id, point
		case anchor != nil:
			point = anchor.Sub(body.center)
		}
		return body.id, point
	}
	ok = true
	ends.A, ends.AnchorA = end(".a", e.A, e.AnchorA)
	ends.B, ends.AnchorB = end(".b", e.B, e.AnchorB)
	if !ok || given != nil {
		return ends, orZero(given), ok
	}
	from, to, err := b.world.Span(ends)
	b.refuse(origin.Path(), err)
	return ends, to.Sub(from).Len(), err == nil
}

func (b *builder) addRegions() {
	for i := range b.scene.Emitters {
		e := &b.scene.Emitters[i]
		origin := e.at.origin("emitters", i)
		_, err := b.world.AddEmitter(rigid.EmitterDef{Name: e.Name, Tag: &Tag{Origin: origin}, Region: e.Region.def(),
			Rate: e.Rate, Count: e.Count, Period: rigid.Period(e.Period), Body: b.emitted(e, origin)})
		b.refuse(origin.Path(), err)
	}
	for i, z := range b.scene.Zones {
		origin := z.at.origin("zones", i)
		if z.Region.shape() == "box" && slices.Contains(z.Region.Size[:], 0) {
			b.atPath(origin.Path()+".region.size", "each side of a zone must be above 0; it can be as thin as you like")
		}
		_, err := b.world.AddZone(rigid.ZoneDef{Name: z.Name, Tag: plainTag(origin, z.Color, z.Hidden), Region: z.Region.def(), Remove: z.Remove})
		b.refuse(origin.Path(), err)
	}
}

// FindBody returns the body with a name. It takes time in line with the number of bodies.
func FindBody(world *rigid.World, name string) (rigid.BodyID, bool) {
	for body := range world.Bodies() {
		if body.Name == name {
			return body.ID, true
		}
	}
	return rigid.BodyID{}, false
}
