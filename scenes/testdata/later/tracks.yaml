sound: true
volume: 0.5
bodies:
  - {name: marble, radius: 1 cm, position: [0, 1, 0], note: [C4, rest, 432 Hz]}
camera: {leader: mar*, along: [1, 0, 0]}
obstacles:
  - {shape: track, section: strip, width: 5 cm, path: [[0, 0, 0], [1, 0, 0], [0, 0, 1]], closed: true, bank: 10 deg, note: F#5}
  - {shape: track, section: rails, gauge: 15 mm, radius: 2 mm, path: [[0, 2, 0], [1, 1.8, 0]], bank: [0, 0.1]}
  - {shape: lathe, smooth: true, profile: [[0, -1], [0.3, -0.9], [0.5, -0.5]]}
