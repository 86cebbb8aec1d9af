version: 1
title: On the edge of slipping
topic: Friction and rolling
description: >
  A block holds on a slope if μ is at least tan θ, which at $slope° is $(tan($slope); 3). Blocks with
  more than that never move at all. The rest slide at g(sin θ − μ·cos θ), which for 0.46 is
  $(max(9.81 * (sin($slope) - 0.46 * cos($slope)), 0); 3) m/s².
duration: 8

params:
  slope: {value: 25 deg, min: 19 deg, max: 30 deg, step: 0.1 deg, label: Slope θ}
  height: 12 cm
  distance: 2 m
  prop: 2.1 m * sin($slope) - 5 cm

materials:
  plank: {friction: 1, restitution: 0, look: wood, color: "#c8935a"}

bodies:   # two materials meet at the geometric mean of their friction, hence the square
  - for: {lane: -2..2, mu: [0.46 + 0.01 * $lane^3]}
    name: μ = $mu
    material: {friction: $mu^2, restitution: 0, look: plastic}
    color: {hue: 260 - 45 * $lane, saturation: 0.7, lightness: 0.47}
    shape: box
    size: [0.26, $height, 0.2]
    orientation: {axis: [0, 0, -1], degrees: $slope}
    position: [$height / 2 * sin($slope) - $distance * cos($slope), $height / 2 * cos($slope) + $distance * sin($slope), -0.32 * $lane]

obstacles:
  - {name: floor, shape: plane}
  - name: ramp
    shape: box
    material: plank
    size: [2.4, 0.06, 1.7]
    position: [-1.1 * cos($slope) - 0.03 * sin($slope), 1.1 * sin($slope) - 0.03 * cos($slope), 0]
    orientation: {axis: [0, 0, -1], degrees: $slope}
  - {name: prop, shape: box, material: wood, position: [-2.15 * cos($slope), $prop / 2, 0], size: [0.08, $prop, 1.6]}

camera: {position: [3.2, 2.4, 2.1], target: [-0.6, 0.44, 0]}
display: {labels: true, title: true, clock: true}
