package scenes

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/carom-sim/carom/rigid"
	"github.com/go-gl/mathgl/mgl64"
)

func closestGap(bodies []rigid.Body) float64 {
	gap := math.Inf(1)
	for i, a := range bodies {
		for _, b := range bodies[:i] {
			gap = min(gap, a.Position.Sub(b.Position).Len()-a.Radius-b.Radius)
		}
	}
	return gap
}

func TestFillsStayInTheirRegionsWithoutOverlap(t *testing.T) {
	for fill, want := range map[string]int{
		"count: 400, region: {}": 400, "count: 900, region: {}": 900, "count: 450, region: {radius: 0.5}": 450, "count: 75, region: {size: [1, 0, 1]}": 75,
		"count: 1000, region: {}, body: {radius: {min: 1 cm, max: 7.5 cm}}": 1000, "count: 400, region: {radius: 0.5}, body: {radius: {min: 1 cm, max: 7 cm}}": 400,
		"count: 40, region: {size: [1, 0, 1]}": 40, "count: 0, pattern: lattice, region: {}": 0,
		"pattern: lattice, region: {}": 1000, "pattern: lattice, region: {}, gap: 0.1, jitter: 1": 125,
		"pattern: lattice, region: {}, count: 1000": 1000, "pattern: lattice, region: {radius: 0.5}, count: 99, jitter: 0.5": 99,
	} {
		in := must(buildText("fills: [{name: f, " + fill + "}]"))
		bodies := bodiesOf(in)
		if len(bodies) != want || closestGap(bodies) < -1e-9 {
			t.Errorf("%s: %d bodies, with a gap of %v", fill, len(bodies), closestGap(bodies))
		}
		for i, b := range bodies {
			out := max(math.Abs(b.Position[0]), math.Abs(b.Position[1]), math.Abs(b.Position[2]))
			if in.Scene.Fills[0].Region.Shape == "sphere" {
				out = b.Position.Len()
			}
			if out+b.Radius > 0.5+1e-9 || b.Name != fmt.Sprint("f-", i) {
				t.Fatalf("%s: %s reaches %v", fill, b.Name, out+b.Radius)
			}
		}
	}
}

func TestFillsAvoidWhatIsThere(t *testing.T) {
	for _, pattern := range []string{"count: 100, region: {}", "count: 100, region: {}, pattern: lattice", "count: 500, region: {position: [0, 0.4, 0]}"} {
		bodies := bodiesOf(must(buildText("bodies: [{radius: 0.2, position: [0, 0.2, 0]}]\nobstacles: [{shape: plane}]\nfills: [{" + pattern + "}]")))
		for _, b := range bodies {
			if b.Position[1] < b.Radius-1e-9 {
				t.Fatalf("%s: %s is at %v", pattern, b.Name, b.Position)
			}
		}
		if gap := closestGap(bodies); gap < -1e-9 {
			t.Errorf("%s: a gap is %v", pattern, gap)
		}
	}
}

func TestRandomValues(t *testing.T) {
	const source = "fills: [{count: 3000, region: {size: [9, 9, 9]}, thermal_speed: 2, gradient: {axis: x, colors: [black, white]}, body: {radius: {min: 1 cm, max: 3 cm}, velocity: [5, 0, 0]}}]"
	bodies := bodiesOf(must(buildText(source)))
	var radius, squares float64
	for _, b := range bodies {
		radius, squares = radius+b.Radius/3000, squares+b.Velocity.Sub(mgl64.Vec3{5, 0, 0}).LenSqr()/3000
		if shade := float64(TagOf(b.Tag).Look.Color.R) / 255; math.Abs(shade-(b.Position[0]/9+0.5)) > 0.01 {
			t.Fatalf("at x = %v the shade is %v", b.Position[0], shade)
		}
	}
	if math.Abs(radius-0.02) > 4e-4 || math.Abs(math.Sqrt(squares)-2) > 0.05 {
		t.Errorf("mean radius %v, root mean square speed %v", radius, math.Sqrt(squares))
	}
	if same, other := bodiesOf(must(buildText(source))), bodiesOf(must(buildText(source, "seed=1"))); !reflect.DeepEqual(same, bodies) || other[0].Position == bodies[0].Position {
		t.Error("the seed does not decide the bodies")
	}
}

func TestRack(t *testing.T) {
	balls := bodiesOf(must(buildText("fills: [{pattern: rack, direction: [0, 0, -2]}]")))
	seen := map[int]bool{}
	for _, b := range balls {
		seen[TagOf(b.Tag).Look.Number] = true
	}
	eight := balls[4]
	if len(seen) != 15 || TagOf(eight.Tag).Look.Number != 8 || math.Abs(closestGap(balls)) > 1e-15 || math.Abs(eight.Mass-0.17) > 1e-3 ||
		eight.Position.Sub(mgl64.Vec3{0, poolRadius, -2 * math.Sqrt(3) * poolRadius}).Len() > 1e-15 {
		t.Errorf("%d numbers, and in the middle %+v", len(seen), eight)
	}
}

func TestFillFromFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.csv")
	build := func(rows string) (*Instance, error) {
		if err := os.WriteFile(path, []byte("name,x,y,diameter,material,colour\n"+rows), 0o644); err != nil {
			t.Fatal(err)
		}
		return buildText("springs: [{a: one}]\nfills: [{name: f, file: x, body: {radius: 0.3, velocity: [0, 0, 7]}}]", "fills.f.file="+path)
	}
	bodies := bodiesOf(must(build("one,1,2,0.2,Steel,\n,3,4,,,red\n")))
	if a, b := bodies[0], bodies[1]; a.Radius != 0.1 || TagOf(a.Tag).Look.Finish != Metal || a.Velocity[2] != 7 ||
		b.Name != "f-1" || b.Radius != 0.3 || b.Position != (mgl64.Vec3{3, 4, 0}) || TagOf(b.Tag).Look.Color != (Color{255, 0, 0, 255}) {
		t.Errorf("%+v", bodies)
	}
	_, err := build("one,1,2,-1,,\ntwo,1,2,,stel,\ntwo,1,2,,,\nb,?,2,,,\nc,1,?,,,\ntwo,5,5,,,\n")
	for _, want := range []string{"a.csv:2:1: diameter must be above 0", `a.csv:3:1: there is no material "stel"; did you mean "steel"?`, `a.csv:7:1: the name "two"`, "a.csv:5:1: x", "a.csv:6:1: y"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v\nwant %s", err, want)
		}
	}
}

func TestFillCannotRepeatANameFromAFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.csv")
	if err := os.WriteFile(path, []byte("name,x,y\ngas-1,9,9\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	_, err := buildText("fills: [{file: x}, {name: gas, count: 2, region: {}}]", "fills.0.file="+path)
	if err == nil || !strings.Contains(err.Error(), `"gas-1" is already taken`) {
		t.Error(err)
	}
}

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// BenchmarkFill also reports the memory of the world, for each body.
func BenchmarkFill(b *testing.B) {
	for _, pattern := range []string{"random", "lattice"} {
		for _, count := range []int{100_000, 1_000_000} {
			b.Run(fmt.Sprint(pattern, "/", count), func(b *testing.B) {
				side := 0.05 * math.Cbrt(float64(count)*4/3*math.Pi/0.2)
				source := fmt.Sprintf("fills: [{pattern: %s, count: %d, region: {size: [%v, %[3]v, %[3]v]}, thermal_speed: 1, gradient: y}]", pattern, count, side)
				before := liveBytes()
				var in *Instance
				for b.Loop() {
					in = must(buildText(source))
				}
				b.ReportMetric((liveBytes()-before)/float64(in.World.BodyCount()), "B/body")
				runtime.KeepAlive(in)
			})
		}
	}
}

func BenchmarkLoad100000(b *testing.B) {
	for name, form := range map[string][3]string{
		"JSON": {`{"bodies": [{}`, `,{"name": "b%d", "radius": 0.1, "position": [%[1]d.5, 1.25, 2]}`, "]}"},
		"YAML": {"bodies:\n", "  - name: b%d\n    radius: 0.1\n    position: [%[1]d.5, 1.25, 2]\n", ""},
	} {
		source := []byte(form[0])
		for i := range 100_000 {
			source = fmt.Appendf(source, form[1], i)
		}
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				must(buildText(string(source) + form[2]))
			}
		})
	}
}
