package expr

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
)

type variables map[string]string

func (vs variables) Names() []string { return slices.Sorted(maps.Keys(vs)) }

func (vs variables) Lookup(name string) (Value, bool) {
	source, ok := vs[name]
	v, err := Evaluate(source, nil)
	v.Param = len(name) > 1
	if err != nil {
		v.Word = source
	}
	return v, ok
}

var sample = variables{"gap": "4 cm", "angle": "30 deg", "spin": "2 rad/s", "bare": "3", "i": "3", "n": "-2", "m": "steel"}

func valueIn(source, unit string) (float64, error) {
	v, err := Evaluate(source, sample)
	if err != nil {
		return 0, err
	}
	return v.In(MustUnit(unit))
}

func TestExactForms(t *testing.T) {
	for _, c := range []struct {
		unit    string
		want    float64
		sources string
	}{
		{"m", 0.05, "5e-2|.05|1/20|5 cm|5cm|50 mm|5 CM|+0.05|５ cm|“0.05”|5\u00a0cm"},
		{"m", 0.0285, "2.85 cm|28.5 mm"}, {"m", 0.005, "1/2 cm|½ cm|(1/2) cm"}, {"m", 0.05715, "2 1/4 in|2¼ inches"},
		{"kg", 1000, "01000|1E3|1_000|1 000|1\u202f000 kg|1 t|10^3|10³"}, {"kg", 0.17, "170 g|170 grams"},
		{"m/s", 25, "90 km/h"}, {"m/s^2", -9.81, "−9.81|-9.81 m/s^2|–9.81 m/s²|-9.81 m s^-2|-9.81 m/s2"},
		{"kg/m^3", 7850, "7.85 g/cm³|7850 kg/m3"}, {"s", 1.0 / 240, "1/240|1/240 s"}, {"s", 172800, "2 days|48 h"},
		{"deg", 30, "30|30 deg|30°|$angle|pi/6 rad|asin(0.5)|360/12 deg"}, {"Hz", 10, "10/s|10 Hz|10 hz"},
		{"", 0.5, "50%|50 %"}, {"", -4, "-2^2|$n*2|n*2"}, {"", 512, "2^3^2"}, {"", 1, "mod(-3, 2)|max(0, 1)|$(i-2)"},
		{"N*m", 2, "2 N m|2 N·m|2 Nm|2 J"}, {"Pa*s", 0.001, "1 cP|1 mPa·s"},
	} {
		for source := range strings.SplitSeq(c.sources, "|") {
			if got, err := valueIn(source, c.unit); got != c.want || err != nil {
				t.Errorf("%q in %s is %v, %v; want %v", source, c.unit, got, err, c.want)
			}
		}
	}
}

func TestArithmetic(t *testing.T) {
	for _, c := range []struct {
		source, unit string
		want         float64
	}{
		{"33 rpm", "rad/s", 33 * math.Pi / 30}, {"60 rpm", "Hz", 1}, {"6.67×10⁻¹¹", "", 6.67e-11}, {"2π", "", 2 * math.Pi},
		{"1 + $i * $gap * sin($angle)", "m", 1.06}, {"sqrt(2 * 9.81 * $gap)", "m/s", math.Sqrt(2 * 9.81 * 0.04)},
		{"$spin * $gap", "m/s", 0.08}, {"$gap / 2 s", "m/s", 0.02}, {"$gap / 2 cm", "", 2}, {"$i/2 cm", "m", 0.015},
		{"atan(1) * 180/pi", "deg", 45}, {"$angle + 10 deg", "deg", 40}, {"360 * $i / $bare deg", "rad", 2 * math.Pi},
		{"atan(1) * 1 rad", "deg", 45}, {"($n + 2 + atan(1)) * 1 rad", "deg", 45}, {"(atan(1) * 180/pi) * 1 deg", "deg", 45},
		{"$spin * $bare", "deg", 6 * 180 / math.Pi}, {"$spin * $bare * 180/pi", "deg", 6 * 180 / math.Pi},
	} {
		if got, err := valueIn(c.source, c.unit); math.Abs(got/c.want-1) > 1e-14 || err != nil {
			t.Errorf("%q in %s is %v, %v; want %v", c.source, c.unit, got, err, c.want)
		}
	}
}

func TestMistakes(t *testing.T) {
	for _, c := range [][3]string{
		{"0,05", "m", "comma"}, {"5 kg", "m", "is a mass; give a length"}, {"$gap", "kg", "is a length"}, {"5 cm", "", "plain number"},
		{"2 Hz", "rad/s", "frequency"}, {"1 m + 1 s", "m", "mixes"}, {"5 cmm", "m", "did you mean cm?"}, {"5 Mm", "m", "unknown unit"},
		{"1/0", "", "finite"}, {".nan", "", "finite"}, {"1e999", "", "finite"}, {"sqrt(-1)", "", "finite"}, {"0x10", "", "unknown unit"},
		{"$gapp", "m", `did you mean "gap"?`}, {"2 $gap", "m", "needs a *"}, {"sine(1)", "", `"sin"`}, {"max(1", "", "quotes"},
		{"$m", "", "the word"}, {"", "", "too soon"}, {"big", "", "not a number"}, {"$bare / 2 cm", "m", "two ways"},
		{"$angle + 10", "deg", "write deg or rad"}, {"2 * g", "", "not a number"}, {strings.Repeat("(", 1e6), "", "limit"},
	} {
		if got, err := valueIn(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%.20q gives %v, %v; want an error with %q", c[0], got, err, c[2])
		}
	}
}

func TestInterpolate(t *testing.T) {
	for source, want := range map[string]string{
		"peg-$i-$(i+1)": "peg-3-4", "$i_$n": "3_-2", "$$i costs $5$": "$i costs $5$", "$m ball": "steel ball", "$(m)s": "steels",
		"at $angle°": "at 30°", "$(0.1+0.2)": "0.3",
	} {
		if got, err := Interpolate(source, sample); got != want || err != nil {
			t.Errorf("%q becomes %q, %v; want %q", source, got, err, want)
		}
	}
}

func TestSubstituteKeepsTheValue(t *testing.T) {
	loops := variables{"i": "3", "n": "-2", "angle": "30 deg", "m": "2"}
	for _, source := range []string{"$n^2", "1-$n", "$i/2 cm", "$(i+1) m", "sin($angle) * 1e2", "2 m * i", "$m m"} {
		want, _ := Evaluate(source, loops)
		if got, err := Evaluate(Substitute(source, loops), nil); got.Number != want.Number || err != nil {
			t.Errorf("%q becomes %q, which is %v, %v; want %v", source, Substitute(source, loops), got.Number, err, want.Number)
		}
	}
}

func FuzzEvaluate(f *testing.F) {
	for _, seed := range []string{"5 cm", "-$i * $gap * sin(60 deg)", "2¼ in", "1/2 kg m^-3", "max(1, $(n))", "a-$i-$(i+1)$$"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if v, err := Evaluate(source, sample); err == nil && (math.IsNaN(v.Number) || math.IsInf(v.Number, 0)) {
			t.Errorf("%q is %v, with no error", source, v.Number)
		}
		if got, _ := Interpolate(strings.ReplaceAll(source, "$", "$$"), sample); got != source {
			t.Errorf("escaped, %q becomes %q", source, got)
		}
		Interpolate(source, sample)
		Substitute(source, sample)
	})
}
