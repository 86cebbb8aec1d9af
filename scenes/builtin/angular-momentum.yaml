version: 1
title: Angular momentum on a spring
topic: Rotation
description: >
  The spring always pulls towards the post, so it has no torque about it, and m·r·v is the same at the
  far and near points of the orbit. The puck starts at 1 m with $speed m/s. At its nearest,
  $($speed / 2; 2) m, it must be doing 2.00 m/s.
duration: 12

params:
  speed: {value: 0.6 m/s, min: 0.3 m/s, max: 1.8 m/s, step: 0.1 m/s, label: Starting speed v}
  radius: 7 cm

bodies:
  - {name: puck, material: ideal, color: "#e0234e", radius: $radius, mass: 1 kg, position: [1, 0, 0], velocity: [0, 0, -$speed]}

springs:
  - {a: puck, anchor_b: [0, 0, 0], length: 0, stiffness: 4 N/m}

obstacles:
  - {name: ice, shape: plane, position: [0, -$radius, 0]}   # so that the orbit is level with the origin
  - {name: post, shape: capsule, material: steel, radius: 2.5 cm, from: [0, -$radius, 0], to: [0, 0.08, 0]}

camera: {position: [0, 2, 2], target: [0, 0, 0]}
display: {trails: 3 s, vectors: [velocity], plots: [puck.speed, angular_momentum], title: true}
