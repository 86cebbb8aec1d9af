version: 1
title: A gas in a box
topic: Collisions
description: >
  Two clouds of atoms, all at exactly 1 m/s, run into each other. Impacts share the energy out
  until the speeds follow Maxwell's distribution. The energy never changes, so the root mean square
  speed stays at 1 m/s, while the mean falls to √(8/3π) = 0.92 m/s.
duration: 12
playback: 0.6
gravity: [0, 0, 0]

fills:
  - for: {side: [-1, 1]}
    name: cloud$side
    count: 400
    region: {position: [0.45 * $side, 0.5, 0], radius: 0.32}
    body: {material: ideal, radius: 1.8 cm, marking: none, velocity: [-$side, 0, 0]}

obstacles:
  - {name: box, shape: box, hollow: true, position: [0, 0.5, 0], size: [1.6, 1, 1]}

camera: {position: [0.9, 1.2, 2.8], target: [0, 0.45, 0]}
display: {studio: dark, color_by: speed, plots: [speeds], title: true}
