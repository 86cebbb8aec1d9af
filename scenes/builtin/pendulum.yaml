version: 1
title: A simple pendulum
topic: Springs and pendulums
description: >
  For a small swing the period is 2π·√(L/g) = $(2 * pi * sqrt($length / 9.81); 3) s, whatever the
  mass, and the angle follows the cosine drawn under the data. A wider swing takes longer, by about
  θ²/16: from $angle° it takes $(2 * pi * sqrt($length / 9.81) / $mean; 3) s. Drag across a few swings
  of the plot to measure the period, and work out g.
duration: 10
flat: true

params:
  length: {value: 1 m, min: 0.2 m, max: 1.5 m, step: 0.05 m, label: Length L}
  angle: {value: 15 deg, min: 2 deg, max: 80 deg, step: 1 deg, label: Starting angle θ}
  mass: {value: 0.5 kg, min: 0.1 kg, max: 5 kg, step: 0.1 kg, label: Mass}
  mean: (1 + sqrt(cos($angle / 2)))^2 / 4   # the arithmetic-geometric mean of 1 and cos(θ/2), nearly

bodies:
  - {name: bob, material: steel, radius: 5 cm, mass: $mass, marking: none, position: [$length * sin($angle), 1.7 - $length * cos($angle), 0]}

links:
  - {name: rod, a: bob, anchor_b: [0, 1.7, 0]}

obstacles:
  - {name: beam, shape: box, material: wood, position: [0, 1.73, 0], size: [0.7, 0.06, 0.14]}

instruments:
  - {name: swing, kind: protractor, anchor_vertex: [0, 1.7, 0], a: bob, direction: [0, -1, 0], axis: [0, 0, 1]}

camera: {position: [0, 1, 3.3], target: [0, 1, 0], orthographic: true}
display:
  scale: true
  title: true
  plots: [{quantity: reading, body: swing, theory: angle * 180 / pi * cos(sqrt(9.81 / length) * t)}]
