package scenes

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/decode"
	"github.com/carom-sim/carom/scenes/internal/encode"
	"github.com/carom-sim/carom/scenes/internal/expr"
	"github.com/carom-sim/carom/scenes/internal/keys"
	"github.com/carom-sim/carom/scenes/internal/text"
	"github.com/carom-sim/carom/scenes/internal/tree"
)

func init() {
	decode.Word[Note]()
	decode.Form((*Note).decode)
	encode.As(func(n Note) tree.Node { return tree.Plain(n.String()) })
}

// Note is a pitch that a thing rings at. The zero value is a rest, in which it only knocks.
type Note struct{ Hertz float64 }

// noteName matches a letter, an accidental and an octave. Middle C is C4.
var noteName = regexp.MustCompile(`^([A-Ga-g])([#♯b♭]?)(\d)$`)

var semitoneNames = strings.Fields("C C# D D# E F F# G G# A A# B")

const concertA, concertASemitone = 440, 57 // Hz; semitones above C0

func tempered(semitone int) float64 {
	return concertA * math.Exp2(float64(semitone-concertASemitone)/12)
}

// String returns the note as a scene has it: a name such as F#5 if it has one, or else hertz.
func (n Note) String() string {
	if n.Hertz == 0 {
		return "rest"
	}
	semitone := int(math.Round(12*math.Log2(n.Hertz/concertA))) + concertASemitone
	if semitone >= 0 && semitone < 120 && tempered(semitone) == n.Hertz {
		return semitoneNames[semitone%12] + strconv.Itoa(semitone/12)
	}
	return strconv.FormatFloat(n.Hertz, 'g', -1, 64)
}

func (note *Note) decode(d *decode.Decoder, n *tree.Node, k *keys.Key) {
	word, ok := d.Text(n, k)
	if !ok {
		return
	}
	word = strings.TrimSpace(word)
	name := noteName.FindStringSubmatch(word)
	_, err := expr.Evaluate(n.Text, d)
	switch {
	case strings.EqualFold(word, "rest"):
	case name != nil:
		accidental := map[string]int{"#": 1, "♯": 1, "b": -1, "♭": -1}[name[2]]
		note.Hertz = tempered(slices.Index(semitoneNames, strings.ToUpper(name[1])) + accidental + 12*int(name[3][0]-'0'))
	case err == nil || strings.ContainsAny(n.Text, "$*/+("):
		note.Hertz, _ = d.Number(n, k)
	case strings.ContainsAny(word, " ,") && noteName.MatchString(strings.TrimSuffix(strings.Fields(word)[0], ",")):
		d.At(n, "a melody is a list in square brackets, such as [C4, E4, G4], not %s", text.Quote(word))
	default:
		d.At(n, "%s is not a note; write a letter and an octave, such as A4, F#5 or Bb3, or hertz, or rest", text.Quote(word))
	}
}

// voice is how a thing sounds. Tags share one, so it never changes.
type voice struct {
	timbre Finish
	notes  []Note
}

// voiceOf goes by the material's base before its look, since painted steel still rings. It returns
// nil for a thing that sounds as it looks.
func (s *Scene) voiceOf(material MaterialRef, look Look, notes []Note) *voice {
	timbre := look.Finish
	if material != (MaterialRef{}) {
		m, name, _ := s.material(material)
		timbre = cmp.Or(builtinMaterials[cmp.Or(m.Base, name)].Finish, timbre)
	}
	if timbre == look.Finish && len(notes) == 0 {
		return nil
	}
	return &voice{timbre, slices.Clone(notes)}
}

// Sound returns the finish whose timbre the thing has, which for an obstacle may be none, and the
// notes that it plays in turn. Do not modify them.
func (t *Tag) Sound() (Finish, []Note) {
	if t.voice == nil {
		return t.Look.Finish, nil
	}
	return t.voice.timbre, t.voice.notes
}

func (t *Tag) notes() []Note {
	_, notes := t.Sound()
	return slices.Clone(notes)
}
