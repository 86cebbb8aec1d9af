package charts

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom-sim/carom/rigid"
)

// falling records a ball of 2 kg that is thrown sideways at 3 m/s.
func falling(t *testing.T, steps int) (*Recorder, *rigid.World, rigid.BodyID) {
	w, _ := rigid.NewWorld(rigid.DefaultSettings())
	ball, err := w.AddBody(rigid.BodyDef{Radius: 0.1, Mass: 2, Velocity: mgl64.Vec3{3, 0, 0}})
	r := NewRecorder(1)
	for r.Observe(w); err == nil && w.Steps() < steps; r.Observe(w) {
		err = w.Step()
	}
	if err != nil {
		t.Fatal(err)
	}
	return r, w, ball
}

func TestColumnsMatchTheirNames(t *testing.T) {
	r, _, ball := falling(t, 240)
	const g = 9.81
	energy := map[string]float64{"total": 9, "motion": 9 + g*g, "gravity": -g * g}
	momentum := map[string]float64{"x": 6, "y": -2 * g, "magnitude": math.Hypot(6, 2*g)}
	position := map[string]float64{"x": 3, "y": -g / 2}
	want := map[string]map[string]float64{
		"Energy": energy, "Momentum": momentum, "Centre of mass": position, "Position": position,
		"Velocity": {"x": 3, "y": -g, "magnitude": math.Hypot(3, g)}, "Forces": {"weight": 2 * g},
	}
	check := func(table Table, want map[string]float64) {
		for _, column := range table.Columns {
			if got := column.Values[240]; math.Abs(got-want[column.Name]) > 1e-9 {
				t.Errorf("%s, %s: %g after 1 s, want %g", table.Title, column.Name, got, want[column.Name])
			}
		}
	}
	for _, q := range QuantitiesOf(ball) {
		check(r.Object(ball, q, 0), want[q.Name])
	}
	want["Angular momentum"] = map[string]float64{"z": -3 * g, "magnitude": 3 * g} // about the origin
	for _, q := range WorldQuantities {
		check(r.Totals(q, 0), want[q.Name])
	}
}

func TestALongRunKeepsItsStartAndTheDetailOfItsEnd(t *testing.T) {
	r, w, _ := falling(t, 3*maxSamples)
	times := r.Totals(WorldQuantities[0], 0).X.Values
	if len(times) > maxSamples || times[0] != 0 || !slices.IsSorted(times) {
		t.Errorf("%d samples, from %g s", len(times), times[0])
	}
	if recent := r.Totals(WorldQuantities[0], w.Time()-10).X.Values; len(recent) < 2400 {
		t.Errorf("%d samples of the last 2400 steps", len(recent))
	}
	r.Forget(20)
	times = r.Totals(WorldQuantities[0], 0).X.Values
	if slices.Max(times) >= 20 {
		t.Errorf("a sample at %g s was not forgotten", slices.Max(times))
	}
}

func TestHistogramCountsEveryBodyAtItsSpeed(t *testing.T) {
	_, w, _ := falling(t, 0)
	table := Speeds(w)
	bin := slices.Index(table.Columns[0].Values, 1)
	if width := 2 * table.X.Values[0]; bin < 0 || math.Abs(table.X.Values[bin]-3) > width/2 {
		t.Errorf("3 m/s is in bin %d of %v", bin, table.X.Values)
	}
}

func TestCSVHasUnitsAndKeepsNamesAsText(t *testing.T) {
	r, w, _ := falling(t, 1)
	if got, want := string(r.Totals(WorldQuantities[3], 0).CSV()), "time (s),x (m),y (m),z (m)\n0,0,0,0\n0.004166666666666667,"; !strings.HasPrefix(got, want) {
		t.Errorf("got %q, want it to start %q", got, want)
	}
	if _, err := w.AddZone(rigid.ZoneDef{Name: "=1+2, or so", Region: rigid.Region{Shape: rigid.Sphere{Radius: 1}}}); err != nil {
		t.Fatal(err)
	}
	if got, want := string(Zones(w).CSV()), "zone,inside,entered\n\"'=1+2, or so\",1,1\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnOutlineIsShortAndKeepsASpike(t *testing.T) {
	table := Table{Columns: []Column{{}}}
	for i := range 5000 {
		table.X.Values = append(table.X.Values, float64(i))
		table.Columns[0].Values = append(table.Columns[0].Values, map[int]float64{1237: 9, 1238: -4, 4321: 20}[i])
	}
	xs, ys := table.Until(3999).Outline(0, 100)
	if len(xs) > 80 || !slices.IsSorted(xs) || slices.Max(ys) != 9 || slices.Min(ys) != -4 {
		t.Errorf("got %v against %v", ys, xs)
	}
}

func TestAnAtomsEnergyIsNotNoise(t *testing.T) {
	w, _ := rigid.NewWorld(rigid.DefaultSettings())
	if _, err := w.AddBody(rigid.BodyDef{Radius: 2e-10, Mass: 7e-26, Velocity: mgl64.Vec3{400, 0, 0}}); err != nil {
		t.Fatal(err)
	}
	r := NewRecorder(1e-12)
	r.Observe(w)
	if table := r.Totals(WorldQuantities[0], 0); !(table.Noise > 0 && table.Noise < 1e-6*table.Columns[0].Values[0]) {
		t.Errorf("an energy of %g J has a noise of %g J", table.Columns[0].Values[0], table.Noise)
	}
}
