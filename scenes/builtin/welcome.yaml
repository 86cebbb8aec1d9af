version: 1
title: Welcome to carom
topic: Start here
description: >
  A steel ball goes round the cushions while the letters land, and then ruins them.
  Drag any ball to throw it, press R to start again, and press F1 for the controls.
duration: 12
sound: true

params:
  speed: 5 m/s          # of the steel ball, along the table
  drop_height: 45 cm    # of the first letter
  bead_radius: 3.4 cm
  letter: 0.44 m / 2    # the radius of the "o"
  gap: 0.432 m / 6      # between the seven beads of a stem
  turn: 360 deg / 20    # between those of a curve

materials:
  mat: {restitution: 0.7, friction: 0.3, rolling_resistance: 0.02, spin_resistance: 0.04, color: "#f1eee8", look: matte}
  cushion: {restitution: 0.95, friction: 0.1, color: "#27324a", look: plastic}
  candy: {base: rubber, restitution: 0.8, friction: 0.3, rolling_resistance: 0.05, spin_resistance: 0.05, look: plastic}

bodies:
  - {name: steel, material: steel, radius: 11 cm, position: [-1.5, 11 cm, 0.55], velocity: [$speed, 0, 0.6]}
  - {name: rubber, material: rubber, radius: 10 cm, color: "#7b4fd6", position: [-0.9, 0.9, -0.65], velocity: [0.4, 0, 0], angular_velocity: [0, 12, 0]}
  - {name: glass, material: glass, radius: 9 cm, position: [0.9, 0.7, -0.65], velocity: [-0.2, 0, 0]}
  # c
  - {for: {i: 3..17}, name: c-$i, material: candy, radius: $bead_radius, color: "#2450d8", position: [-1.12 + $letter * cos($i * $turn), $drop_height + $i / 150, $letter * sin($i * $turn)]}
  # a
  - {for: {i: 2..18}, name: a-$i, material: candy, radius: $bead_radius, color: "#10b3a3", position: [-0.62 + $letter * cos($i * $turn), $drop_height + 0.1 + $i / 150, $letter * sin($i * $turn)]}
  - {for: {i: -3..3}, name: a-stem$i, material: candy, radius: $bead_radius, color: "#10b3a3", position: [-0.37, $drop_height + 0.1, $i * $gap]}
  # r
  - {for: {i: -3..3}, name: r-stem$i, material: candy, radius: $bead_radius, color: "#f5b81c", position: [-0.2, $drop_height + 0.25, $i * $gap]}
  - {for: {i: 12..15}, name: r-$i, material: candy, radius: $bead_radius, color: "#f5b81c", position: [0.05 + $letter * cos($i * $turn), $drop_height + 0.25, $letter * sin($i * $turn)]}
  # o
  - {for: {i: 0..19}, name: o-$i, material: candy, radius: $bead_radius, color: "#f5761f", position: [0.35 + $letter * cos($i * $turn), $drop_height + 0.3 + $i / 150, $letter * sin($i * $turn)]}
  # m
  - {for: {i: -3..3}, name: m-stem$i, material: candy, radius: $bead_radius, color: "#e0234e", position: [0.72, $drop_height + 0.45, $i * $gap]}
  - {for: {arch: 0..1, i: -1..3}, name: m-leg$arch$i, material: candy, radius: $bead_radius, color: "#e0234e", position: [1.02 + 0.29 * $arch, $drop_height + 0.45, $i * $gap]}
  - for: {arch: 0..1, i: 1..4}
    name: m-arch$arch-$i
    material: candy
    radius: $bead_radius
    color: "#e0234e"
    position: [0.895 + 0.29 * $arch + 0.125 * cos($i * 33 deg), $drop_height + 0.45, -0.09 - 0.125 * sin($i * 33 deg)]

obstacles:
  - {name: floor, shape: plane, material: mat}
  - {name: far rail, shape: capsule, material: cushion, radius: 6 cm, from: [-1.9, 6 cm, -1.1], to: [1.9, 6 cm, -1.1]}
  - {name: near rail, shape: capsule, material: cushion, radius: 6 cm, from: [-1.9, 6 cm, 1.1], to: [1.9, 6 cm, 1.1]}
  - {name: left rail, shape: capsule, material: cushion, radius: 6 cm, from: [-1.9, 6 cm, -1.1], to: [-1.9, 6 cm, 1.1]}
  - {name: right rail, shape: capsule, material: cushion, radius: 6 cm, from: [1.9, 6 cm, -1.1], to: [1.9, 6 cm, 1.1]}
  # The rails are low, so unseen walls keep even a hard throw on the table.
  - {name: walls, shape: box, hollow: true, hidden: true, material: cushion, position: [0, 2, 0], size: [3.68, 4.2, 2.08]}

camera: {position: [0, 3.3, 3.1], target: [0, 0.1, 0.05]}
display: {trails: {duration: 1.2, bodies: [steel]}, grid: false}
