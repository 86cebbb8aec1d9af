version: 1
title: Double pendulums
topic: Springs and pendulums
description: >
  Five double pendulums start a thousandth of a degree apart. They move as one for a few seconds,
  but the difference grows exponentially, and soon they have nothing in common except their
  energy, which each keeps.
duration: 20
step: 1 ms

params: {arm_length: 50 cm, angle: 125 deg, angle_apart: 0.001 deg}

bodies:
  - for: {i: 1..5, joint: 1..2, swing: [$angle + $i * $angle_apart]}
    name: bob-$joint-$i
    material: ideal
    marking: none
    radius: 4 cm
    mass: 1 kg
    color: {hue: 455 - 54 * $i, saturation: 0.9, lightness: 0.6}
    position: [$joint * $arm_length * sin($swing), -$joint * $arm_length * cos($swing), -0.09 * $i]

links:
  - {for: {i: 1..5}, a: bob-1-$i, anchor_b: [0, 0, -0.09 * $i]}
  - {for: {i: 1..5}, a: bob-1-$i, b: bob-2-$i}

camera: {position: [0, -0.15, 3], target: [0, -0.15, -0.27], orthographic: true}
display: {studio: dark, grid: false, trails: {duration: 1.2 s, bodies: [bob-2-*]}, title: true, clock: true}
