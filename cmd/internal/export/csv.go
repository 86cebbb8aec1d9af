package export

import (
	"io"
	"strings"

	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
)

// AppendCell writes a user's text as one cell of a CSV file. Text that a spreadsheet would take
// for a formula gets a leading apostrophe.
func AppendCell(line []byte, text string) []byte {
	if start := strings.TrimLeft(text, " \n"); start != "" && strings.IndexByte("=+-@\t\r", start[0]) >= 0 {
		text = "'" + text
	}
	// Some spreadsheets part cells at a semicolon or a tab.
	if !strings.ContainsAny(text, ",\";\t\r\n") && strings.TrimSpace(text) == text {
		return append(line, text...)
	}
	return append(append(append(line, '"'), strings.ReplaceAll(text, `"`, `""`)...), '"')
}

type csvSampler struct{ lines }

func newCSV(w io.Writer, _ *scenes.Scene, _ string) Sampler {
	c := &csvSampler{newLines(w)}
	c.end([]byte("time,name,x,y,z,vx,vy,vz,qw,qx,qy,qz,wx,wy,wz"))
	return c
}

func (c *csvSampler) Sample(time float64, world *rigid.World) error {
	when := append(appendNumber(nil, time), ',')
	for b := range world.Bodies() {
		p, v, q, w := b.Position, b.Velocity, b.Orientation, b.AngularVelocity
		line := AppendCell(append(c.start(), when...), b.Name)
		c.end(appendNumbers(line, ',', p[0], p[1], p[2], v[0], v[1], v[2], q.W, q.V[0], q.V[1], q.V[2], w[0], w[1], w[2]))
	}
	return c.err
}

// Log is a CSV file of events, written as they happen. Close it at the end of the run.
type Log struct{ lines }

// Err returns the first failure to write.
func (l *Log) Err() error { return l.err }

func newLog(w io.Writer, header string) *Log {
	l := &Log{newLines(w)}
	l.end([]byte(header))
	return l
}

func (l *Log) add(time float64, first, second string, numbers ...float64) {
	line := AppendCell(append(appendNumber(l.start(), time), ','), first)
	l.end(appendNumbers(AppendCell(append(line, ','), second), ',', numbers...))
}

// LogImpacts writes a row for each of the world's impacts from now on.
func LogImpacts(w io.Writer, world *rigid.World) *Log {
	l := newLog(w, "time,a,b,speed,impulse")
	world.OnImpact(func(i rigid.Impact) { l.add(i.Time, i.NameA, i.NameB, i.Speed, i.Impulse) })
	return l
}

// LogCrossings writes a row for each body that enters a zone from now on.
func LogCrossings(w io.Writer, world *rigid.World) *Log {
	l := newLog(w, "time,zone,body,mass")
	world.OnCrossing(func(c rigid.Crossing) { l.add(c.Time, c.ZoneName, c.BodyName, c.Mass) })
	return l
}
