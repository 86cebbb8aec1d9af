package main

import (
	"bufio"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

type aimCmd struct {
	Speed   speed        `required:"" placeholder:"V" help:"The launch speed, in m/s or with a unit."`
	Range   *meters      `placeholder:"X" help:"How far away it is to land, on level ground."`
	Height  *meters      `placeholder:"H" help:"How high it is to rise."`
	Gravity acceleration `default:"9.81" placeholder:"G" help:"The acceleration of gravity. Default: 9.81 m/s²."`
	JSON    bool         `name:"json" help:"Print the answer as JSON."`
}

// shots holds one entry in each list for each angle. There is no air.
type shots struct {
	Degrees    []float64    `json:"degrees"`
	FlightTime []float64    `json:"flight_time"`
	Apex       []float64    `json:"apex"`
	Range      []float64    `json:"range"`
	Velocity   []mgl64.Vec3 `json:"velocity"` // for a scene, along +X
}

func (c *aimCmd) Run() error {
	angles, err := c.angles()
	if err != nil {
		return err
	}
	var s shots
	for _, angle := range angles {
		across, up := float64(c.Speed)*math.Cos(angle), float64(c.Speed)*math.Sin(angle)
		time := 2 * up / float64(c.Gravity)
		s.Degrees, s.FlightTime = append(s.Degrees, mgl64.RadToDeg(angle)), append(s.FlightTime, time)
		s.Apex, s.Range = append(s.Apex, up*time/4), append(s.Range, across*time)
		s.Velocity = append(s.Velocity, mgl64.Vec3{across, up, 0})
	}
	if c.JSON {
		return printJSON(s)
	}
	return printResult(func(out *bufio.Writer) {
		fmt.Fprintf(out, "At %.6g m/s under a gravity of %.6g m/s², with no air:\n", c.Speed, c.Gravity)
		t := newTable(out, "angle\tflight time\tapex\trange\tvelocity (m/s)")
		for i, degrees := range s.Degrees {
			t.row("%.2f°\t%.4g s\t%.4g m\t%.4g m\t[%s]", degrees, s.FlightTime[i], s.Apex[i], s.Range[i], vector(s.Velocity[i]))
		}
		t.end()
	})
}

// angles solves range = v²·sin 2θ / g, or height = v²·sin²θ / 2g.
func (c *aimCmd) angles() ([]float64, error) {
	const rounding = 1 + 1e-12 // so that the very longest range is in reach
	longest := float64(c.Speed) * float64(c.Speed) / float64(c.Gravity)
	switch {
	case (c.Range == nil) == (c.Height == nil):
		return nil, badInput("give either --range or --height")
	case !(longest > 0) || math.IsInf(4*longest, 0):
		return nil, badInput("--speed and --gravity must be above 0, and not so far apart that the range overflows")
	case c.Range != nil && float64(*c.Range) > longest*rounding:
		return nil, badInput("%g m is out of reach: the longest range at %g m/s is %.2f m, at 45°", *c.Range, c.Speed, longest)
	case c.Range != nil:
		low := math.Asin(min(float64(*c.Range)/longest, 1)) / 2
		return []float64{low, math.Pi/2 - low}, nil
	case float64(*c.Height) > longest/2*rounding:
		return nil, badInput("%g m is out of reach: the greatest height at %g m/s is %.2f m, and the longest range %.2f m", *c.Height, c.Speed, longest/2, longest)
	}
	return []float64{math.Asin(math.Sqrt(min(2*float64(*c.Height)/longest, 1)))}, nil
}
