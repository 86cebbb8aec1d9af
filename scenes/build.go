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
	tied      map[string]*tiedBody // the bodies that ties name
	untied    bool                 // one of them is missing
	obstacles map[string]rigid.ObstacleID
	joints    map[string]rigid.JointID
	taken     map[string]bool // the bodies' names; nil until a data file brings some that are not yet checked
	meshes    map[meshKey]*rigid.Mesh
	hulls     map[hullKey]*hulls
	models    map[string]*mesh.Mesh // that hulls are made from, by path
	triangles int
	spheres   int
	notes     []Problem
	centers   map[[3]float64]int // how many of the latest bodies have each
	latest    rigid.BodyID       // the body that was added last
}

func newBuilder(s *Scene) *builder {
	return &builder{Report: &problems.Report{Source: s.source}, scene: s, tied: map[string]*tiedBody{}, meshes: map[meshKey]*rigid.Mesh{},
		obstacles: map[string]rigid.ObstacleID{}, joints: map[string]rigid.JointID{}}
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
	in := &Instance{Scene: s, World: b.world, notes: b.notes}
	return in, in.freeIfDeep()
}

var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

// refuse reports what rigid says is wrong with the item at path, in the words of the format.
func (b *builder) refuse(path string, err error) {
	var bad *rigid.FieldError
	switch {
	case errors.As(err, &bad):
		key := strings.ToLower(wordStart.ReplaceAllString(bad.Field, "${1}_$2"))
		key = strings.NewReplacer("cell", "periodic", "parts", "spheres", "solids", "parts", "shape.", "", "period.", "", "ends.", "", "surface.", "").Replace(key)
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
		if tie, ok := item.(tie); ok {
			for _, name := range tie.tiedBodies() {
				b.tied[name] = nil
			}
		}
	}
}

// Fluids and pairs are in the settings that the world is made with.
func (*Fluid) build(*builder, Origin) {}
func (*Pair) build(*builder, Origin)  {}

func (o *Obstacle) build(b *builder, origin Origin) {
	before := b.Count
	if def := b.obstacleDef(o, origin); b.Count == before && def.Shape != rigid.Shape((*rigid.Mesh)(nil)) && def.Shape != rigid.Shape((*rigid.Hull)(nil)) {
		tag := def.Tag.(*Tag)
		tag.voice, tag.mass = b.scene.voiceOf(o.Material, tag.Look, o.Note), o.Mass
		id, err := b.world.AddObstacle(def)
		b.obstacles[o.Name] = id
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

func (written *Emitter) build(b *builder, origin Origin) {
	e, ok := new(*written), false
	e.Body, ok = b.templateWithHulls(e.Body, origin)
	if !ok {
		return
	}
	if err := b.fitsCell(e.Crowd, origin); err != nil {
		b.refuse(origin.Path()+".body", err)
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
	if b.crowds(def) {
		return fmt.Errorf(tooManyAtOnePoint, maxAtOnePoint, def.Position[0], def.Position[1], def.Position[2])
	}
	b.spheres += max(len(def.Parts)+len(def.Solids), 1)
	id, err := b.world.AddBody(*def)
	b.latest = id
	if _, wanted := b.tied[def.Name]; wanted && err == nil {
		b.tied[def.Name] = &tiedBody{id, def.CenterOfMass()}
	}
	return err
}

func plainTag(origin Origin, color *Color, hidden bool) *Tag {
	return &Tag{Look: Look{Color: orZero(color), Hidden: hidden}, Origin: origin}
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
