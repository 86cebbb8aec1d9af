version: 1
title: A spinning top
topic: Rotation
description: >
  Gravity's torque is at right angles to the top's angular momentum, so it swings the axis round
  instead of pulling it over. A fast top precesses at m·g·l/(I·ω), where l runs from the tip to the
  centre of mass: here once in about $(2.4 * $spin / (1500 rpm); 1) s. Halve the spin, and it goes
  round twice as fast.
duration: 12
step: 1 ms

params:
  spin: {value: 1500 rpm, min: 1000 rpm, max: 2500 rpm, step: 50 rpm, label: Spin ω}
  lean: 22 deg
  tip_radius: 3 mm

bodies:
  - name: top
    material: {restitution: 0, friction: 0, density: 8500, look: metal, color: "#e9b44c"}
    position: [0, $tip_radius, 0]
    orientation: {axis: [0, 0, 1], degrees: $lean}
    angular_velocity: [-$spin * sin($lean), $spin * cos($lean), 0]
    parts:
      - {shape: capsule, radius: $tip_radius, length: 7 cm, offset: [0, 3.5 cm, 0]}   # the spindle
      - {shape: cylinder, radius: 4.5 cm, length: 1 cm, offset: [0, 3.7 cm, 0]}       # the wheel
      - {shape: cone, radius: 2.2 cm, length: 2.6 cm, offset: [0, 1.9 cm, 0], orientation: {axis: [1, 0, 0], degrees: 180}}

obstacles:
  - {name: table, shape: plane}

camera: {position: [0, 0.105, 0.21], target: [-0.01, 0.045, 0]}
display: {studio: dark, vectors: [angular_momentum, weight], vector_scale: 1.7, title: true, clock: true}
