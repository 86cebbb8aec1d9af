version: 1
title: Coupled springs
topic: Springs and pendulums
description: >
  Only the blue ball is pulled aside, but a weak spring hands its motion to the orange one, and back.
  The motion is the sum of two modes: in step, with ω₁ = √(k/m), and opposed, with ω₂ = √((k + 2κ)/m).
  The handover is complete after π/(ω₂ − ω₁) =
  $(pi / (sqrt($stiffness + 2 * $coupling) - sqrt($stiffness)); 2) s.
duration: 20

params:
  stiffness: 40 N/m
  coupling: {value: 4.2 N/m, min: 2 N/m, max: 10 N/m, step: 0.2 N/m, label: Coupling κ}
  first_pull: 25 cm
  radius: 10 cm

bodies:
  - {name: left, material: ideal, color: "#2450d8", radius: $radius, mass: 1, position: [-0.4 - $first_pull, $radius, 0]}
  - {name: right, material: ideal, color: "#f5761f", radius: $radius, mass: 1, position: [0.4, $radius, 0]}

springs:
  - {a: left, anchor_b: [-1.2, $radius, 0], length: 0.8, stiffness: $stiffness}
  - {a: left, b: right, length: 0.8, stiffness: $coupling, color: "#10b3a3"}
  - {a: right, anchor_b: [1.2, $radius, 0], length: 0.8, stiffness: $stiffness}

obstacles:
  - {name: floor, shape: plane}
  - {for: {side: [-1, 1]}, shape: box, material: wood, position: [1.25 * $side, 0.14, 0], size: [0.1, 0.28, 0.4]}

camera: {position: [0, 1.35, 2.85], target: [0, 0.05, 0]}
display: {plots: [left.x, right.x], title: true, clock: true}
