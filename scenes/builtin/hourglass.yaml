version: 1
title: An hourglass
topic: Grains and piles
description: >
  Water drains more slowly as its level falls, but sand keeps a steady rate, because friction passes
  its weight to the walls. Watch the stripes: the middle sinks first, and the sides follow.
duration: 4
playback: 0.4
sound: true

# Grains arch over a neck that is less than about four of them wide.
params: {neck_radius: 3.2 cm, bulb_radius: 12 cm, bulb_height: 28 cm}

materials:
  sand: {restitution: 0.2, friction: 0.3, rolling_resistance: 0.01, spin_resistance: 0.01, density: 2500, look: plastic}

fills:
  - name: grain
    count: 1400
    region: {position: [0, $bulb_height + 16.2 cm, 0], radius: 11.6 cm}
    body: {material: sand, radius: {min: 6.7 mm, max: 8 mm}, marking: none}
    gradient: {colors: ["#2450d8", "#10b3a3", "#f4f0e2", "#f5b81c", "#f5761f", "#e0234e"]}

obstacles:
  - name: glass
    shape: lathe
    material: {restitution: 0.2, friction: 0.2, look: glass, color: "#bfe3e0"}
    position: [0, $bulb_height, 0]
    profile:
      - for: {y: -1..1 step 0.05}
        item: [$neck_radius + ($bulb_radius - $neck_radius) * (1 - exp(-($y / 0.26)^2)), $y * $bulb_height]
  - {name: table, shape: plane, position: [0, -2 cm, 0]}
  - {for: {y: [-1 cm, 2 * $bulb_height + 1 cm]}, shape: box, material: sand, color: "#5a3119", position: [0, $y, 0], size: [29 cm, 2 cm, 29 cm]}
  - {for: {x: [-13 cm, 13 cm], z: [-13 cm, 13 cm]}, shape: capsule, material: steel, color: "#e9b44c", radius: 6 mm, from: [$x, 0, $z], to: [$x, 2 * $bulb_height, $z]}

zones:
  - {name: below, hidden: true, region: {position: [0, $bulb_height / 2, 0], size: [2 * $bulb_radius, $bulb_height, 2 * $bulb_radius]}}

camera: {position: [0.14, 0.4, 1.2], target: [0, 0.28, 0]}
display: {title: true, clock: true}
