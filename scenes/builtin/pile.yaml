version: 1
title: A pile
topic: Grains and piles
description: >
  A column of balls slumps into a heap, and stops. Friction alone would let them roll away: it is
  rolling resistance that gives the heap its slope. Set materials.grain.rolling_resistance to 0 to
  see it run flat.
duration: 4
playback: 0.5

materials:
  grain: {restitution: 0.2, friction: 0.8, rolling_resistance: 0.3, spin_resistance: 0.1, look: plastic}

fills:
  - name: ball
    count: 2000
    region: {position: [0, 0.62, 0], size: [0.6, 1.2, 0.6]}
    body: {material: grain, radius: {min: 2 cm, max: 2.7 cm}, marking: none}
    gradient: {axis: x, colors: ["#1f35b5", "#1673d1", "#10b3a3", "#f4f0e2", "#f5c21c", "#f5761f", "#ea2f2a", "#c8103e"]}

obstacles:
  - {name: floor, shape: plane}

camera:
  position: [0, 1.2, 2.8]
  target: [0, 0.5, 0]
  keyframes: [{time: 1.2, position: [0, 0.95, 1.9], target: [0, 0.1, 0]}]
