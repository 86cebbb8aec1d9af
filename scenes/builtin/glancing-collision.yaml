version: 1
title: A glancing collision
topic: Collisions
description: >
  A ball hits an equal one off centre, with no loss. The struck ball leaves along the line of centres,
  at asin(b/2r) = $(asin($offset / (2 * $radius)); 1)° to the first one's path. Momentum and energy
  together make the two paths part at 90°, wherever it is hit.
duration: 2.4
playback: 0.5
gravity: [0, 0, 0]
flat: true

params:
  offset: {value: 9 cm, min: 1 cm, max: 15 cm, step: 0.5 cm, label: Aim off centre b}
  radius: 8 cm

bodies:
  - {name: striker, material: ideal, color: "#f5761f", radius: $radius, position: [-1, 0, 0], velocity: [1, 0, 0]}
  - {name: target, material: ideal, color: "#2450d8", radius: $radius, position: [sqrt(4 * $radius^2 - $offset^2), $offset, 0]}

camera: {position: [0.15, 0, 3.4], target: [0.15, 0, 0], orthographic: true}
display: {strobe: 0.25, vectors: [momentum], vector_scale: 0.8, center_of_mass: true, scale: true, plots: [momentum], title: true}
