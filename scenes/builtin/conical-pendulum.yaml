version: 1
title: Centripetal force
topic: Springs and pendulums
description: >
  A conical pendulum. The rope's tension and the weight add up to a force mv²/r that points at the
  centre of the circle. At $angle° the tension is mg/cos θ = $(9.81 / cos($angle); 2) N, and one turn
  takes 2π·√(L·cos θ/g) = $(2 * pi * sqrt($length * cos($angle) / 9.81); 3) s.
duration: 10

params:
  length: {value: 1 m, min: 0.4 m, max: 1.1 m, step: 0.05 m, label: Length L}
  angle: {value: 35 deg, min: 10 deg, max: 70 deg, step: 1 deg, label: Angle θ}
  hook_height: 1.3 m
  circle: $length * sin($angle)

bodies:
  - name: bob
    material: ideal
    color: "#2450d8"
    radius: 7 cm
    mass: 1 kg
    position: [$circle, $hook_height - $length * cos($angle), 0]
    velocity: [0, 0, -sqrt(9.81 m/s^2 * $circle * tan($angle))]

links:
  - {name: rope, kind: rope, a: bob, anchor_b: [0, $hook_height, 0]}

obstacles:
  - {name: floor, shape: plane}
  - {name: post, shape: capsule, material: wood, radius: 2.5 cm, from: [-0.9, 0, -0.4], to: [-0.9, $hook_height, -0.4]}
  - {name: arm, shape: capsule, material: wood, radius: 2 cm, from: [-0.9, $hook_height, -0.4], to: [0, $hook_height, 0]}

camera: {position: [-0.1, 1.45, 2.75], target: [-0.1, 0.68, 0]}
display: {trails: 1.7 s, vectors: [weight, tension], title: true, clock: true}
