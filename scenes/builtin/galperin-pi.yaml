version: 1
title: Counting to pi
topic: Collisions
description: >
  A ball $(100^($digits - 1)) times as heavy drives a light one against a wall. Galperin showed that
  with a mass ratio of 100ⁿ the number of impacts, ⌊π/atan √(m/M)⌋, spells out n + 1 digits of π: here
  $(floor(pi * 10^($digits - 1))) impacts. Set params.digits to 6, and "carom run" counts 314159 of
  them.
duration: 13
playback: [{time: 2.6, value: 1}, {time: 3, value: 0.15}, {time: 3.2, value: 0.15}, {time: 5, value: 2}]   # slow for the burst
sound: true
gravity: [0, 0, 0]

params:
  digits: {value: 3, min: 1, max: 4, step: 1, label: Digits of π}
  radius: 12 cm

bodies:
  - {name: light, material: ideal, color: "#f5b81c", radius: $radius, mass: 1 kg, position: [0.7, $radius, 0]}
  - {name: heavy, material: {base: ideal, look: metal}, color: "#c4c8ce", radius: $radius, mass: 100^($digits - 1), position: [1.6, $radius, 0], velocity: [-0.4, 0, 0]}

obstacles:
  - {name: wall, shape: box, color: "#27324a", position: [-0.05, 0.2, 0], size: [0.1, 0.4, 0.6]}
  - {name: floor, shape: plane, position: [0, -1 mm, 0]}

camera: {position: [0.95, 0.7, 2], target: [0.8, 0.17, 0]}
display: {labels: true, plots: [impacts, heavy.vx], title: true}
