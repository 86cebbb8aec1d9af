package scenes

// This file checks what one item says about another.

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/text"
)

// checker holds the names of a scene, by list. Fills and emitters share one, as their bodies' names must differ.
type checker struct {
	*report
	scene   *Scene
	names   map[string]map[string]int
	hasFile bool // the names in a data file are known only once it is read
}

func (s *Scene) check(r *report) {
	c := checker{report: r, scene: s, names: map[string]map[string]int{"bodies": make(map[string]int, len(s.Bodies))}}
	s.named(c.addName)
	c.fills()
	for i := range s.Bodies {
		b := &s.Bodies[i]
		c.material(b.at.origin("bodies", i), ".material", b.Material)
		if crowd, ok := c.crowdOf(b.Name); ok {
			c.atPath(b.at.origin("bodies", i).Path()+".name", "%s is also the name of a body of %s; choose another", text.Quote(b.Name), text.Quote(crowd))
		}
	}
	for i, o := range s.Obstacles {
		c.material(o.at.origin("obstacles", i), ".material", o.Material)
		c.file(o.at.origin("obstacles", i), o.File, ".obj", ".stl")
	}
	for i, e := range s.Emitters {
		c.material(e.at.origin("emitters", i), ".body.material", e.Body.Min.Material)
	}
	for i, spring := range s.Springs {
		c.ends(spring.at.origin("springs", i), spring.Ends)
	}
	for i, link := range s.Links {
		c.ends(link.at.origin("links", i), link.Ends)
	}
	c.pairs()
	c.view()
}

func (c *checker) addName(origin Origin, name *string, _ string) {
	if c.names[origin.List] == nil {
		c.names[origin.List] = map[string]int{}
	}
	_, taken := c.names[origin.List][*name]
	if _, isFill := c.names["fills"][*name]; taken || isFill && origin.List == "emitters" {
		advice := "choose another"
		if origin.Repeated {
			advice = "put the loop's variables in it, as in ball-$i"
		}
		c.atPath(origin.Path()+".name", "the name %s is already taken; %s", text.Quote(*name), advice)
	}
	c.names[origin.List][*name] = origin.Index
}

func (c *checker) fills() {
	total := 0
	for i := range c.scene.Bodies {
		total += c.scene.Bodies[i].sphereCount()
	}
	if total > maxBodies {
		c.atPath("bodies", tooManyBodies, maxBodies)
		total = 0
	}
	for i, f := range c.scene.Fills {
		origin := f.at.origin("fills", i)
		c.material(origin, ".body.material", f.Body.Min.Material)
		c.file(origin, f.File, ".csv", ".tsv", ".txt", ".xyz", ".extxyz")
		c.hasFile = c.hasFile || f.File != ""
		if total += min(f.Count, maxBodies+1) * f.Body.Min.sphereCount(); total > maxBodies {
			c.atPath(origin.Path()+".count", tooManyBodies, maxBodies)
			total = 0
		}
	}
}

// crowdOf returns the fill or the emitter that is sure to make a body with a name.
func (c *checker) crowdOf(name string) (string, bool) {
	crowd, index, ok := splitMember(name)
	if i, isFill := c.names["fills"][crowd]; ok && isFill {
		f := &c.scene.Fills[i]
		return crowd, f.File == "" && index >= f.FirstIndex && (index-f.FirstIndex < f.Count || f.Count == 0 && f.pattern() != "random")
	}
	if i, isEmitter := c.names["emitters"][crowd]; ok && isEmitter {
		e := &c.scene.Emitters[i]
		return crowd, index >= e.FirstIndex && (index-e.FirstIndex < e.Count || e.Count == 0)
	}
	return "", false
}

func (c *checker) material(origin Origin, key string, ref MaterialRef) {
	if _, ok := c.scene.Material(ref); !ok {
		c.atPath(origin.Path()+key, "there is no material %s%s", text.Quote(ref.Name), c.hint(ref.Name, c.scene.MaterialNames))
	}
}

func (c *checker) file(origin Origin, file string, extensions ...string) {
	if file == "" || c.full() {
		return
	}
	path := resolve(c.scene.Dir, file)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		c.atPath(origin.Path()+".file", "there is no file %s%s", path, cmp.Or(similarFile(path, extensions...), "; a name is relative to the scene's folder"))
	}
}

func (c *checker) body(path func() string, name string) {
	_, isBody := c.names["bodies"][name]
	if _, isMember := c.crowdOf(name); name == "" || isBody || isMember || c.hasFile {
		return
	}
	if _, isObstacle := c.names["obstacles"][name]; isObstacle {
		c.atPath(path(), "%s is an obstacle, not a body; to tie to the world, leave out b and give anchor_b", text.Quote(name))
		return
	}
	c.atPath(path(), "there is no body %s%s", text.Quote(name), c.hint(name, func() []string { return slices.Sorted(maps.Keys(c.names["bodies"])) }))
}

func (c *checker) ends(origin Origin, ends Ends) {
	c.body(func() string { return origin.Path() + ".a" }, ends.A)
	c.body(func() string { return origin.Path() + ".b" }, ends.B)
	if ends.A == ends.B && ends.A != "" {
		c.atPath(origin.Path()+".b", "a and b are the same body; leave out b to tie it to the world")
	}
}

func (c *checker) pairs() {
	seen := map[[2]string]bool{}
	for i, p := range c.scene.Pairs {
		origin := p.at.origin("pairs", i)
		c.material(origin, ".a", MaterialRef{Name: p.A})
		c.material(origin, ".b", MaterialRef{Name: p.B})
		met := c.scene.pair(p)
		names := [2]string{min(met.A, met.B), max(met.A, met.B)}
		if seen[names] && names[0] != "" {
			c.atPath(origin.Path(), "the pair of %s and %s is given twice; keep one", met.A, met.B)
		}
		if seen[names] = true; p.StaticFriction != nil && *p.StaticFriction < met.Friction {
			c.atPath(origin.Path()+".static_friction", "static_friction cannot be less than friction, which is %g", met.Friction)
		}
	}
}

func (c *checker) view() {
	s := c.scene
	c.body(func() string { return "camera.follow" }, s.Camera.Follow)
	if p, t := s.Camera.Position, s.Camera.Target; p != nil && t != nil && *p == *t && c.count == 0 {
		c.atPath("camera.target", "the camera's target must differ from its position")
	}
	for i := 1; i < len(s.Camera.Keyframes); i++ {
		c.inOrder("camera.keyframes", i, s.Camera.Keyframes[i-1].Time, s.Camera.Keyframes[i].Time)
	}
	for i := 1; i < len(s.Playback.Keyframes); i++ {
		c.inOrder("playback", i, s.Playback.Keyframes[i-1].Time, s.Playback.Keyframes[i].Time)
	}
	c.patterns("display.bodies", s.Display.Bodies)
	if s.Display.Trails != nil {
		c.patterns("display.trails.bodies", s.Display.Trails.Bodies)
	}
	for i, plot := range s.Display.Plots {
		c.plot(fmt.Sprintf("display.plots[%d]", i), plot)
	}
}

func (c *checker) inOrder(list string, i int, before, time float64) {
	if time <= before {
		c.atPath(fmt.Sprintf("%s[%d].time", list, i), "each keyframe must be later than the one before, which is at %g s", before)
	}
}

func (c *checker) patterns(path string, patterns []string) {
	for i, pattern := range patterns {
		_, isFill := c.names["fills"][pattern]
		if _, isEmitter := c.names["emitters"][pattern]; !isFill && !isEmitter && !strings.ContainsAny(pattern, "*?[") {
			c.body(func() string { return fmt.Sprintf("%s[%d]", path, i) }, pattern)
		}
	}
}

func (c *checker) plot(path string, plot Plot) {
	_, isSpring := c.names["springs"][plot.Body]
	_, isLink := c.names["links"][plot.Body]
	switch plot.Quantity {
	case "tension":
		if !isSpring && !isLink {
			c.atPath(path, "tension needs the name of a spring or a link, as in rope.tension")
		}
	case "impacts", "speeds", "zones":
		if plot.Body != "" {
			c.atPath(path, "%s is a plot of the whole scene, and takes no body", plot.Quantity)
		}
	case "", "energy", "momentum", "angular_momentum":
		c.body(func() string { return path }, plot.Body)
	default:
		if c.body(func() string { return path }, plot.Body); plot.Body == "" {
			c.atPath(path, "%s needs a body, as in ball.%s", plot.Quantity, plot.Quantity)
		}
	}
}
