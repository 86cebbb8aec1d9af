version: 1
title: A tumbling T-handle
topic: Rotation
description: >
  Nothing touches this handle, yet it keeps turning over. Spin about the axis with the middle moment
  of inertia is unstable: by Euler's equations a wobble grows at the rate
  ω·√((I₃ − I₂)(I₂ − I₁)/I₁I₃). It flips every 1.9 s, while the arrow of its angular momentum
  never moves.
duration: 15
gravity: [0, 0, 0]

params: {radius: 1.6 cm, spin: 10 rad/s, wobble: 0.1 rad/s}

bodies:
  - name: handle
    material: {base: steel, color: "#f5a81c", look: plastic}
    position: [-1.5 cm, 0, 0]
    angular_velocity: [$spin, $wobble, 0]
    parts:
      - {shape: cylinder, radius: $radius, length: 20 cm}   # the bar
      - {shape: cylinder, radius: 0.9 * $radius, length: 10 cm, offset: [5.5 cm, 0, 0], orientation: {axis: [0, 0, 1], degrees: 90}}   # the stem

camera: {position: [0.11, 0.11, 0.42], target: [0.03, 0, 0]}
display: {studio: dark, grid: false, vectors: [angular_momentum], vector_scale: 2.8, title: true, clock: true}
