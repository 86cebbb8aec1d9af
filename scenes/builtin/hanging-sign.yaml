version: 1
title: Three forces in balance
topic: Forces and motion
description: >
  A $mass kg ball hangs still from two ropes, each $angle° from the vertical. Their upward parts share
  its weight, so each pulls with mg/(2·cos θ) = $($mass * 9.81 / (2 * cos($angle)); 2) N. Spread them,
  and the tension grows without limit: no rope can be pulled straight.
duration: 2
flat: true

params:
  angle: {value: 50 deg, min: 5 deg, max: 80 deg, step: 1 deg, label: Angle θ}
  mass: {value: 2 kg, min: 0.5 kg, max: 5 kg, step: 0.1 kg, label: Mass m}

bodies:
  - {name: weight, material: steel, radius: 7 cm, mass: $mass, marking: none, position: [0, 1.5 - cos($angle), 0]}

links:
  - {name: left, kind: rope, a: weight, anchor_b: [-sin($angle), 1.5, 0]}
  - {name: right, kind: rope, a: weight, anchor_b: [sin($angle), 1.5, 0]}

obstacles:
  - {name: beam, shape: box, material: wood, position: [0, 1.53, 0], size: [2.2, 0.06, 0.14]}

instruments:
  - {name: angle, kind: protractor, anchor_vertex: [sin($angle), 1.5, 0], a: weight, direction: [0, -1, 0]}

camera: {position: [0, 0.95, 3], target: [0, 0.95, 0], orthographic: true}
display: {vectors: [forces], values: true, grid: false, title: true, clock: true}
