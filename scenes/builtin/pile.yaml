version: 1
title: A pile
topic: Grains and piles
description: >
  A column of balls slumps into a heap, and stops. Friction alone would let them roll away: it is
  rolling resistance that gives the heap its slope. Set materials.grain.rolling_resistance to 0 to
  see it run flat.
duration: 2.5
playback: 0.35
sound: true

materials:
  grain: {restitution: 0.1, friction: 1, rolling_resistance: 0.5, spin_resistance: 0.1, look: plastic}

fills:
  - name: ball
    count: 3000
    region: {position: [0, 0.42, 0], size: [0.66, 0.84, 0.66]}
    body: {material: grain, radius: {min: 2 cm, max: 2.6 cm}, marking: none}
    gradient:
      axis: x
      colors:   # each several times over, which makes bands
        - {for: {color: ["#1f35b5", "#1673d1", "#10b3a3", "#f4f0e2", "#f5c21c", "#f5761f", "#ea2f2a", "#c8103e"], again: 1..20}, item: $color}

obstacles:
  - {name: floor, shape: plane}

camera:
  position: [0.5, 1.1, 2.2]
  target: [0, 0.38, 0]
  keyframes: [{time: 1.2, position: [0.2, 0.92, 2.55], target: [0, 0.06, 0], fov: 25}]
