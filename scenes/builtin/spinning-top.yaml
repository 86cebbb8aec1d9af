version: 1
title: A spinning top
topic: Rotation
description: >
  Gravity's torque is at right angles to the top's angular momentum, so it swings the axis round
  instead of pulling it over. A fast top precesses at m·g·l/(I·ω), where l runs from the tip to the
  centre of mass: here once in about $(3.3 * $spin / (1500 rpm); 1) s. Halve the spin, and it goes
  round twice as fast.
duration: 12
step: 1 ms

params:
  spin: {value: 1500 rpm, min: 1000 rpm, max: 2500 rpm, step: 50 rpm, label: Spin ω}
  lean: 22 deg
  tip_radius: 5 mm

bodies:
  - name: top
    material: {restitution: 0, friction: 0, density: 8500, look: metal, color: "#e9b44c"}
    position: [0, $tip_radius, 0]
    orientation: {axis: [0, 0, 1], degrees: $lean}
    angular_velocity: [-$spin * sin($lean), $spin * cos($lean), 0]
    spheres:
      - {for: {i: 0..10}, offset: [0, $i * 6 mm, 0], radius: $tip_radius}                                         # the spindle
      - {for: {i: 1..12}, offset: [3.6 cm * cos($i * 30 deg), 3.6 cm, 3.6 cm * sin($i * 30 deg)], radius: 9 mm}   # the rim

obstacles:
  - {name: table, shape: plane}

camera: {position: [0, 0.105, 0.21], target: [-0.01, 0.045, 0]}
display: {studio: dark, vectors: [angular_momentum, weight], vector_scale: 1.7, title: true, clock: true}
