version: 1
title: On the edge of slipping
topic: Friction and rolling
description: >
  A block holds on a slope if μ is at least tan θ, which at 25° is 0.466. The blocks with 0.47 and
  0.54 never move at all. The rest slide at g(sin θ − μ·cos θ), which for 0.46 is only 0.056 m/s².
duration: 8

params: {slope: 25 deg, radius: 9 cm, distance: 2 m}

materials:
  plank: {friction: 1, restitution: 0, look: wood, color: "#c8935a"}

bodies:   # two materials meet at the geometric mean of their friction, hence the square
  - for: {lane: -2..2, mu: [0.46 + 0.01 * $lane^3]}
    name: μ = $mu
    material: {friction: $mu^2, restitution: 0, look: plastic}
    color: {hue: 260 - 45 * $lane, saturation: 0.7, lightness: 0.47}
    lock_rotation: true
    marking: none
    radius: $radius
    position: [$radius * sin($slope) - $distance * cos($slope), $radius * cos($slope) + $distance * sin($slope), -0.32 * $lane]

obstacles:
  - {name: floor, shape: plane}
  - name: ramp
    shape: box
    material: plank
    size: [2.4, 0.06, 1.7]
    position: [-1.1 * cos($slope) - 0.03 * sin($slope), 1.1 * sin($slope) - 0.03 * cos($slope), 0]
    orientation: {axis: [0, 0, -1], degrees: $slope}
  - {name: prop, shape: box, material: wood, position: [-1.95, 0.42, 0], size: [0.08, 0.84, 1.6]}

camera: {position: [3.2, 2.4, 2.1], target: [-0.6, 0.44, 0]}
display: {labels: true, title: true, clock: true}
