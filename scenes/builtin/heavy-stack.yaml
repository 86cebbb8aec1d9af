version: 1
title: A tonne on a gram
topic: Grains and piles
description: >
  Each ball is ten times as heavy as the one beneath it, from a gram at the bottom to a tonne at the
  top. The stack neither sinks nor shakes, and the floor carries all of it: Σmg = 10.9 kN.
duration: 8

params: {radius: 10 cm}

bodies:
  - for: {i: 0..6}
    name: $(10^i) g
    material: {restitution: 0, friction: 0.5, look: plastic}
    color: {hue: 400 - 30 * $i, saturation: 0.75, lightness: 0.52}
    radius: $radius
    mass: 10^$i * 1 g
    position: [0, (2 * $i + 1) * $radius + $i^2 * 1 cm, 0]

obstacles:
  - {name: floor, shape: plane}

camera:
  position: [0, 1.25, 3.5]
  target: [0, 0.92, 0]
  turntable: 10
  keyframes: [{time: 2, position: [0, 1.1, 2.8], target: [0, 0.73, 0]}]
display: {labels: true, title: true}
