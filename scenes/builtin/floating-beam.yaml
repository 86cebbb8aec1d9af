version: 1
title: How a beam floats
topic: Fluids
description: >
  A square beam floats level only if it is light, or nearly as dense as water. In between, the centre
  of buoyancy cannot move out fast enough to right it. At a relative density s of 0.1 it lies level, at
  0.23 it heels to tan²θ = 12s(1 − s) − 2, which is 19.5°, and at 0.5 it floats on its edge, at 45°.
duration: 14

params: {side: 20 cm, level: 0.4 m}

fluids:
  # There are no waves to carry off the rolling, so a high viscosity stands in for them.
  - {name: water, density: 1000, viscosity: 12, level: $level}

bodies:
  - for: {lane: -1..1, s: [0.23 + 0.2 * $lane + 0.07 * $lane^2]}
    name: s = $s
    material: {base: wood, density: 1000 * $s}
    color: {hue: 34 - 6 * $lane, saturation: 0.55, lightness: 0.6 - 0.13 * $lane}
    shape: box
    size: [$side, $side, 3 * $side]
    position: [0.48 * $lane, $level + (0.5 - $s) * $side, 0]
    orientation: {axis: [0, 0, 1], degrees: 5}

obstacles:
  - {name: tank, shape: box, hollow: true, position: [0, 0.35, 0], size: [1.6, 0.7, 0.8]}

camera: {position: [0.3, 0.85, 2.3], target: [0, 0.38, 0]}
display: {labels: true, title: true, clock: true}
