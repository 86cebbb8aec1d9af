version: 1
title: Torque and moment of inertia
topic: Rotation
description: >
  The same torque turns three bodies of the same mass. Each gains the same angular momentum, τ·t, but
  the spin is that over the moment of inertia. After 5 s the solid ball (⅖mr²) turns at
  $(5 * $torque / (2 / 5 * $radius^2); 1) rad/s, the shell (⅔mr²) at
  $(5 * $torque / (2 / 3 * $radius^2); 1) rad/s, and the dumbbell at $(5 * $torque / 0.094; 1) rad/s.
duration: 5
gravity: [0, 0, 0]

params:
  torque: {value: 0.04 N*m, min: 0.01 N*m, max: 0.1 N*m, step: 0.01 N*m, label: Torque τ}
  radius: 20 cm

bodies:
  - {name: solid, material: ideal, color: "#2450d8", mass: 1 kg, radius: $radius, position: [-0.8, 0.45, 0], torque: [0, 0, $torque]}
  - {name: shell, material: ideal, color: "#10b3a3", mass: 1 kg, radius: $radius, inertia: shell, position: [-0.1, 0.45, 0], torque: [0, 0, $torque]}
  - name: dumbbell
    material: ideal
    color: "#f5761f"
    mass: 1 kg
    position: [0.7, 0.45, 0]
    torque: [0, 0, $torque]
    spheres: [{offset: [-0.3, 0, 0], radius: 10 cm}, {offset: [0.3, 0, 0], radius: 10 cm}]

obstacles:
  - {name: floor, shape: plane}

camera: {position: [0.7, 1.1, 2.4], target: [0.05, 0.45, 0]}
display: {labels: true, vectors: [angular_velocity], vector_scale: 1.5, plots: [solid.spin, shell.spin, dumbbell.spin, angular_momentum], title: true, clock: true}
