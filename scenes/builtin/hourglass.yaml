version: 1
title: An hourglass
topic: Grains and piles
description: >
  Water drains more slowly as its level falls, but sand keeps a steady rate, because friction passes
  its weight to the walls. Watch the stripes: the middle sinks first, and the sides follow.
duration: 8
playback: 0.6

params: {neck: 3.4 cm, bulb: 14 cm, half: 36 cm}

materials:
  sand: {restitution: 0.2, friction: 0.3, rolling_resistance: 0.03, spin_resistance: 0.03, density: 2500, look: plastic}

fills:
  - name: grain
    count: 1000
    region: {position: [0, $half + 22 cm, 0], radius: 13 cm}
    body: {material: sand, radius: {min: 7.5 mm, max: 9 mm}, marking: none}
    gradient: {colors: ["#2450d8", "#10b3a3", "#f4f0e2", "#f5b81c", "#f5761f", "#e0234e"]}

obstacles:
  - name: glass
    shape: lathe
    material: {restitution: 0.2, friction: 0.2, look: glass, color: "#bfe3e0"}
    position: [0, $half, 0]
    profile:
      - for: {y: -1..1 step 0.05}
        item: [$neck + ($bulb - $neck) * (1 - exp(-($y / 0.3)^2)), $y * $half]
  - {name: table, shape: plane, position: [0, -2 cm, 0]}
  - {for: {y: [-1 cm, 2 * $half + 1 cm]}, shape: box, material: sand, color: "#5a3119", position: [0, $y, 0], size: [34 cm, 2 cm, 34 cm]}
  - {for: {x: [-15 cm, 15 cm], z: [-15 cm, 15 cm]}, shape: capsule, material: steel, color: "#e9b44c", radius: 6 mm, from: [$x, 0, $z], to: [$x, 2 * $half, $z]}

zones:
  - {name: below, hidden: true, region: {position: [0, $half / 2, 0], size: [2 * $bulb, $half, 2 * $bulb]}}

camera: {position: [0.25, 0.55, 1.5], target: [0, 0.35, 0]}
display: {title: true, clock: true}
