version: 1
title: A ladder against a wall
topic: Rotation
description: >
  The wall is smooth, so only the floor's friction keeps this $mass kg ladder up. About the foot, the
  weight acts at a distance x and the wall at a height h, so the wall pushes with
  mg·x/h = $($mass * 9.81 * $ratio; 2) N, close to mg/(2·tan θ). That needs μ of at least $($ratio; 3). With less, it slips.
duration: 3
flat: true

params:
  angle: {value: 60 deg, min: 35 deg, max: 85 deg, step: 1 deg, label: Angle θ}
  mu: {value: 0.5, min: 0.05, max: 1, step: 0.01, label: Friction μ of the floor}
  mass: {value: 10 kg, min: 2 kg, max: 30 kg, step: 1 kg, label: Mass m}
  length: 2 m
  radius: 2.5 cm
  ratio: $length / 2 * cos($angle) / ($length * sin($angle) + $radius)

materials:
  rung: {friction: $mu, restitution: 0, look: wood, color: "#c8935a"}

bodies:
  - name: ladder
    material: rung
    mass: $mass
    marking: none
    parts:
      - {for: {z: [-0.2, 0.2]}, shape: capsule, radius: $radius, length: $length, offset: [0, 0, $z], orientation: {axis: [0, 0, 1], degrees: 90}}
      - {for: {i: -3..3}, shape: cylinder, radius: 0.7 * $radius, length: 0.4, offset: [$i * $length / 7.5, 0, 0], orientation: {axis: [1, 0, 0], degrees: 90}}
    position: [$radius + $length / 2 * cos($angle), $radius + $length / 2 * sin($angle), 0]
    orientation: {axis: [0, 0, -1], degrees: $angle}

obstacles:
  - {name: floor, shape: plane}
  - {name: wall, shape: box, material: {friction: 0, restitution: 0, look: matte}, color: "#b8bec7", position: [-0.1, 1.1, 0], size: [0.2, 2.2, 1]}

camera: {position: [2.4, 1.7, 4.9], target: [0.7, 1.2, 0]}
display: {vectors: [forces], values: true, title: true, clock: true}
