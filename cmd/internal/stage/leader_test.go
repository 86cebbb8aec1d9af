package stage

import "testing"

// b overtakes a after 2 s, and bounces back off a wall after 6 s.
const race = `
gravity: [0, 0, 0]
obstacles: [{shape: plane, position: [10.05, 0, 0], normal: [-1, 0, 0]}]
bodies:
  - {name: runner-a, position: [0, 0, 1], velocity: [1, 0, 0]}
  - {name: runner-b, material: ideal, position: [-2, 0, 0], velocity: [2, 0.1, 0]}
  - {name: spectator, position: [9, 0, 3]}
camera: {position: [0, 1, 5], target: [0, 0, 0], leader: runner-*, along: [2, 0, 0]}
`

func TestTheCameraGlidesAfterTheLeader(t *testing.T) {
	p := NewPlayer(build(t, race))
	const lag, frame = 2.0 / chaseRate, 1.0 / 60
	var last, speed float64
	for n := 1; n <= 420; n++ {
		target := frameOf(t, p, float64(n)*frame).Camera.Target
		switch n {
		case 110:
			expectNear(t, "the target behind a", target, vec{110*frame - lag, 0, 0}, 0.01)
		case 300:
			expectNear(t, "the target behind b", target, vec{8 - 2*lag, 0, 0}, 0.01)
			expectNear(t, "the target in a part of the film", frameAt(t, race, 5).Camera.Target, target, 0)
		}
		now := (target[0] - last) / frame
		expectNear(t, "the camera's speed", vec{now}, vec{speed}, 0.15)
		last, speed = target[0], now
	}
}
