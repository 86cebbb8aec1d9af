version: 1
title: Newton's cradle
topic: Collisions
description: >
  Equal balls swap velocities in an elastic impact, so the blow passes down the row and only the last
  ball leaves, with the speed that the first one brought: √(2gL(1 − cos θ)) =
  $(sqrt(2 * 9.81 * $length * (1 - cos($angle))); 2) m/s. Lift two, and two leave.
duration: 12
sound: true

params:
  lifted: {value: 1, min: 1, max: 4, step: 1, label: Balls lifted}
  angle: {value: 40 deg, min: 10 deg, max: 70 deg, step: 1 deg, label: Lifted by θ}
  length: 25 cm
  radius: 2.5 cm
  frame_height: 33 cm
  half_depth: 9 cm

materials:
  steel: {restitution: 1, friction: 0}
  frame: {base: steel, color: "#aab0ba"}

bodies:
  - for: {i: 1..5, swing: ["$angle * max(0, min(1, $lifted + 1 - $i))"]}
    name: ball-$i
    material: steel
    marking: none
    radius: $radius
    position: [2 * $radius * ($i - 3) - $length * sin($swing), $frame_height - $length * cos($swing), 0]

links:   # two threads to each ball keep it in line
  - {for: {i: 1..5, z: [-$half_depth, $half_depth]}, kind: rope, a: ball-$i, anchor_b: [2 * $radius * ($i - 3), $frame_height, $z]}

obstacles:
  - {name: desk, shape: plane}
  - {name: base, shape: box, material: wood, color: "#4d3222", position: [0, 1 cm, 0], size: [38 cm, 2 cm, 24 cm]}
  - {for: {z: [-$half_depth, $half_depth]}, shape: capsule, material: frame, radius: 5 mm, from: [-16 cm, $frame_height, $z], to: [16 cm, $frame_height, $z]}
  - {for: {x: [-16 cm, 16 cm], z: [-$half_depth, $half_depth]}, shape: capsule, material: frame, radius: 5 mm, from: [$x, 0, $z], to: [$x, $frame_height, $z]}

camera: {position: [0.08, 0.27, 0.76], target: [0, 0.165, 0]}
display: {studio: dark, grid: false, title: true}
