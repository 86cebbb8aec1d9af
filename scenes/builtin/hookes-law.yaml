version: 1
title: Hooke's law
topic: Springs and pendulums
description: >
  A $mass kg ball is let go on a slack spring. The plot of tension against length is a straight line,
  whose slope is k. The ball bobs about a stretch of mg/k, and reaches 2mg/k =
  $(2 * $mass * 9.81 / $stiffness; 4) m, once in 2π·√(m/k) = $(2 * pi * sqrt($mass / $stiffness); 3)
  s.
duration: 8
flat: true

params:
  stiffness: {value: 40 N/m, min: 30 N/m, max: 100 N/m, step: 1 N/m, label: Stiffness k}
  mass: {value: 1 kg, min: 0.2 kg, max: 1.5 kg, step: 0.1 kg, label: Mass m}

bodies:
  - {name: ball, material: ideal, color: "#10b3a3", radius: 7 cm, mass: $mass, position: [0, 1.1, 0]}

springs:
  - {name: spring, a: ball, anchor_b: [0, 1.6, 0], stiffness: $stiffness}

obstacles:
  - {name: beam, shape: box, material: wood, position: [0, 1.63, 0], size: [0.7, 0.06, 0.14]}

instruments:
  - {name: stretch, kind: ruler, anchor_a: [0.25, 1.1, 0], b: ball, anchor_b: [0.25, 0, 0]}

camera: {position: [0, 0.95, 3.3], target: [0, 0.95, 0], orthographic: true}
display:
  scale: true
  title: true
  plots: [ball.y, {quantity: tension, body: spring, against: length}]
