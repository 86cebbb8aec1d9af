version: 1
title: Welcome to carom
topic: Start here
description: >
  Balls of four materials fall into a tray, bounce, spin and come to rest.
  Drag a ball to throw it, and press F1 for the controls.
duration: 10

bodies:
  - {name: steel, material: steel, radius: 9 cm, position: [-0.6, 0.9, 0.1], velocity: [1.2, 0, 0]}
  - {name: rubber, material: rubber, radius: 11 cm, position: [0.5, 1.1, -0.2], angular_velocity: [0, 0, 25]}
  - {name: glass, material: glass, radius: 8 cm, position: [0.1, 1.3, 0.4], velocity: [0, 0, -0.6]}
  - {name: wood, material: wood, radius: 12 cm, position: [-0.2, 0.7, -0.4], velocity: [0.3, 0, 0.7]}

fills:
  - name: bead
    count: 60
    region: {shape: box, position: [0, 0.4, 0], size: [1.6, 0.5, 1.2]}
    body: {material: rubber, radius: {min: 3 cm, max: 5 cm}}
    thermal_speed: 0.5
    gradient: {axis: x}

obstacles:
  - {name: tray, shape: box, hollow: true, position: [0, 0.8, 0], size: [2, 1.6, 1.5]}
