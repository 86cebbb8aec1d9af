package scenes

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes/internal/mesh"
	"github.com/carom-sim/carom/scenes/internal/problems"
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
	*problems.Report
	scene     *Scene
	world     *rigid.World
	tied      map[string]*tiedBody // the bodies that springs and links name
	taken     map[string]bool      // the bodies' names; nil until a data file brings some that are not yet checked
	meshes    map[meshKey]*rigid.Mesh
	hulls     map[hullKey]*hulls
	models    map[string]*mesh.Mesh // that hulls are made from, by path
	triangles int
	spheres   int
	notes     []Problem
}

type tiedBody struct {
	id     rigid.BodyID
	center mgl64.Vec3 // of mass, among a compound's offsets
}

func newBuilder(s *Scene) *builder {
	return &builder{Report: &problems.Report{Source: s.source}, scene: s, tied: map[string]*tiedBody{}, meshes: map[meshKey]*rigid.Mesh{}}
}

// Build makes a world at time 0. It reads the scene's meshes and data files, and gives unnamed
// items their default names. The error is an [*Error].
func (s *Scene) Build() (*Instance, error) {
	b := newBuilder(s)
	s.nameItems()
	s.checkRanges(b.Report)
	s.check(b.Report)
	if b.Count == 0 {
		b.makeWorld()
	}
	for i, k := range kinds {
		if b.Count > 0 && (i == 0 || k.phase != kinds[i-1].phase) {
			break
		}
		for origin, item := range k.items(s) {
			item.build(b, origin)
		}
	}
	b.restoreContacts()
	if err := errorOf(b.Report); err != nil {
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
		key = strings.NewReplacer("parts", "spheres", "solids", "parts", "shape.", "", "period.", "", "ends.", "", "surface.", "").Replace(key)
		b.AtPath(strings.TrimPrefix(path+"."+key, "."), "%s %s", key, bad.Problem)
	case err != nil:
		b.AtPath(path, "%v", err)
	}
}

// makeWorld makes an empty one, with room for the bodies.
func (b *builder) makeWorld() {
	s := b.scene
	settings, err := s.Settings()
	if err == nil {
		b.world, err = rigid.NewWorld(settings)
	}
	if err != nil {
		b.refuse("", err)
		return
	}
	total := len(s.Bodies)
	for _, f := range s.Fills {
		if f.fitsByVolume() {
			total += f.Count
		}
	}
	b.world.Grow(total)
	for _, item := range s.items {
		if tie, ok := item.(interface{ tiedBodies() [2]string }); ok {
			for _, name := range tie.tiedBodies() {
				b.tied[name] = nil
			}
		}
	}
}

// tiedBodies is how an item that embeds Ends has the builder keep the handles of its bodies.
func (e *Ends) tiedBodies() [2]string { return [2]string{e.A, e.B} }

// Fluids and pairs are in the settings that the world is made with.
func (*Fluid) build(*builder, Origin) {}
func (*Pair) build(*builder, Origin)  {}

func (o *Obstacle) build(b *builder, origin Origin) {
	before := b.Count
	if def := b.obstacleDef(o, origin); b.Count == before && def.Shape != rigid.Shape((*rigid.Mesh)(nil)) && def.Shape != rigid.Shape((*rigid.Hull)(nil)) {
		tag := def.Tag.(*Tag)
		tag.voice = b.scene.voiceOf(o.Material, tag.Look, o.Note)
		_, err := b.world.AddObstacle(def)
		b.refuse(origin.Path(), err)
	}
}

func (body *Body) build(b *builder, origin Origin) {
	if body.isSolid() {
		made, ok := b.withHulls(*body, origin.Path())
		if !ok {
			return
		}
		if b.spheres+made.partCount() > maxBodies {
			b.AtPath(origin.Path(), tooManyBodies, maxBodies)
			return
		}
		body = &made
	}
	def, _ := b.scene.BodyDef(*body) // its material has been checked
	tag := def.Tag.(*Tag)
	tag.Origin, tag.voice = origin, b.scene.voiceOf(body.Material, tag.Look, body.Note)
	if err := b.addBody(&def); err != nil {
		b.refuse(origin.Path(), err)
	}
}

func (s *Spring) build(b *builder, origin Origin) {
	if ends, length, ok := b.ends(origin, s.Ends, s.Length); ok {
		_, err := b.world.AddSpring(rigid.SpringDef{Name: s.Name, Tag: plainTag(origin, s.Color, s.Hidden),
			Ends: ends, Length: length, Stiffness: s.Stiffness, Damping: s.Damping})
		b.refuse(origin.Path(), err)
	}
}

func (l *Link) build(b *builder, origin Origin) {
	kind := rigid.Rod
	if l.Kind == "rope" {
		kind = rigid.Rope
	}
	if ends, length, ok := b.ends(origin, l.Ends, l.Length); ok && length == 0 {
		b.AtPath(origin.Path(), "the ends of this link are at one point; move one, or give anchor_b or a length")
	} else if ok {
		_, err := b.world.AddLink(rigid.LinkDef{Name: l.Name, Tag: plainTag(origin, l.Color, l.Hidden),
			Kind: kind, Ends: ends, Length: length, Period: rigid.Period(l.Period)})
		b.refuse(origin.Path(), err)
	}
}

func (written *Emitter) build(b *builder, origin Origin) {
	e, ok := new(*written), false
	e.Body, ok = b.templateWithHulls(e.Body, origin)
	if !ok {
		return
	}
	_, err := b.world.AddEmitter(rigid.EmitterDef{Name: e.Name, Tag: &Tag{Origin: origin}, Region: b.regionFor(e.Region, origin).def(),
		Rate: e.Rate, Count: e.Count, Period: rigid.Period(e.Period), Body: b.emitted(e, origin)})
	b.refuse(origin.Path(), err)
}

func (z *Zone) build(b *builder, origin Origin) {
	if z.Region.shape() == "box" && slices.Contains(z.Region.Size[:], 0) {
		b.AtPath(origin.Path()+".region.size", "each side of a zone must be above 0; it can be as thin as you like")
	}
	if z.Region.shape() == "cylinder" && z.Region.Length == 0 {
		b.AtPath(origin.Path()+".region.length", "the length of a zone must be above 0; it can be as short as you like")
	}
	_, err := b.world.AddZone(rigid.ZoneDef{Name: z.Name, Tag: plainTag(origin, z.Color, z.Hidden), Region: z.Region.def(), Remove: z.Remove})
	b.refuse(origin.Path(), err)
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
	if b.scene.Flat {
		flatten(def)
	}
	b.spheres += max(len(def.Parts)+len(def.Solids), 1)
	id, err := b.world.AddBody(*def)
	if _, wanted := b.tied[def.Name]; wanted && err == nil {
		b.tied[def.Name] = &tiedBody{id, def.CenterOfMass()}
	}
	return err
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
			b.AtPath(origin.Path()+key, "there is no body %s at the start", text.Quote(name))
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
	if b.scene.Flat {
		ends.AnchorA, ends.AnchorB = inPlane(ends.AnchorA), inPlane(ends.AnchorB)
	}
	if !ok || given != nil {
		return ends, orZero(given), ok
	}
	from, to, err := b.world.Span(ends)
	b.refuse(origin.Path(), err)
	return ends, to.Sub(from).Len(), err == nil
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
