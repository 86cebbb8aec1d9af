version: 1
title: A ball pit
topic: Grains and piles
description: >
  Light plastic balls fill the pit, and a heavy steel ball follows them in. Once they settle, the
  balls sleep and cost nothing until something wakes them. Drag the steel ball through them.
duration: 8
sound: true

materials:
  plastic: {restitution: 0.4, friction: 0.3, rolling_resistance: 0.02, spin_resistance: 0.02, density: 80, look: plastic}

bodies:
  - {name: steel, material: steel, radius: 17 cm, mass: 12 kg, position: [-0.45, 1.2, 0], velocity: [0.3, 5, 0]}

fills:
  - name: ball
    count: 900
    region: {position: [0, 0.5, 0], size: [1.5, 0.95, 1.1]}
    body: {material: plastic, radius: 4.5 cm, inertia: shell, marking: none}
    palette: ["#2450d8", "#10b3a3", "#f5b81c", "#f5761f", "#e0234e", "#f4f0e2"]

obstacles:
  - {name: floor, shape: plane, material: plastic, color: "#e8e6e2"}
  - {for: {side: [-1, 1]}, shape: box, material: plastic, opacity: 0.015, position: [0.77 * $side, 0.3, 0], size: [0.03, 0.6, 1.11]}
  - {for: {side: [-1, 1]}, shape: box, material: plastic, opacity: 0.015, position: [0, 0.3, 0.57 * $side], size: [1.57, 0.6, 0.03]}

camera:
  position: [1.8, 2.1, 3.6]
  target: [0, 0.75, 0]
  turntable: 4
  keyframes: [{time: 0.6}, {time: 2.2, position: [1.3, 1.7, 2.5], target: [0, 0.2, 0]}]
