version: 1
title: A tumbling T-handle
topic: Rotation
description: >
  Nothing touches this handle, yet it keeps turning over. Spin about the axis with the middle moment
  of inertia is unstable: by Euler's equations a wobble grows at the rate
  ω·√((I₃ − I₂)(I₂ − I₁)/I₁I₃). It flips every 2.0 s, while the arrow of its angular momentum
  never moves.
duration: 15
gravity: [0, 0, 0]

params: {radius: 2 cm, spin: 10 rad/s, wobble: 0.1 rad/s}

bodies:
  - name: handle
    material: {base: steel, color: "#f5a81c", look: plastic}
    position: [-1.5 cm, 0, 0]
    angular_velocity: [$spin, $wobble, 0]
    spheres:
      - {for: {i: -4..4}, offset: [0, $i * $radius, 0], radius: $radius}   # the bar
      - {for: {i: 1..4}, offset: [$i * $radius, 0, 0], radius: $radius}    # the stem

camera: {position: [0.11, 0.11, 0.42], target: [0.03, 0, 0]}
display: {studio: dark, grid: false, vectors: [angular_momentum], vector_scale: 2.8, title: true, clock: true}
