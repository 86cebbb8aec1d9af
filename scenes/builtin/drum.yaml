version: 1
title: A turning drum
topic: Grains and piles
description: >
  The wall carries the grains up until their slope is too steep to stand, and a thin layer
  avalanches down its face. The two colours wind into a spiral, and then mix.
duration: 15
sound: true

params: {radius: 25 cm, depth: 7 cm, speed: 12 rpm}

materials:
  grain: {restitution: 0.3, friction: 0.6, rolling_resistance: 0.05, spin_resistance: 0.03, look: plastic}

fills:
  - for: {side: [-1, 1]}
    name: half$side
    count: 220
    region: {position: [$side * 9 cm, 30 cm, 0], size: [18 cm, 34 cm, $depth]}
    body:
      material: grain
      radius: {min: 9 mm, max: 11.5 mm}
      marking: none
      color: {hue: 125 - 95 * $side, saturation: 0.85, lightness: 0.52}

obstacles:
  - {name: floor, shape: plane}
  - name: drum
    shape: lathe
    profile: [[0, -$depth / 2], [$radius, -$depth / 2], [$radius, $depth / 2], [0, $depth / 2]]
    position: [0, 30 cm, 0]
    orientation: {axis: [1, 0, 0], degrees: 90}
    angular_velocity: [0, 0, $speed]

camera: {position: [0.25, 0.42, 1.05], target: [0, 0.29, 0]}
display: {title: true}
