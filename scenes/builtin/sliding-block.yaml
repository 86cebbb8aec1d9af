version: 1
title: A block slides to a stop
topic: Friction and rolling
description: >
  Friction slows a block at μg, whatever its mass, so the plot of its speed is a straight line. From
  $speed m/s it stops in v²/2μg = $($speed^2 / (2 * $mu * 9.81); 3) m. Drag across the line, and
  divide its slope by g to get μ back.
duration: 5
playback: 0.5
flat: true

params:
  mu: {value: 0.25, min: 0.1, max: 1, step: 0.01, label: Friction μ}
  speed: {value: 3 m/s, min: 0.5 m/s, max: 4 m/s, step: 0.1 m/s, label: Starting speed v}
  mass: {value: 1 kg, min: 0.2 kg, max: 5 kg, step: 0.1 kg, label: Mass m}

bodies:
  - name: block
    material: {friction: $mu, restitution: 0, look: plastic}
    color: "#2450d8"
    shape: box
    size: [24 cm, 18 cm, 18 cm]
    mass: $mass
    position: [0, 9 cm, 0]
    velocity: [$speed, 0, 0]

obstacles:
  - {name: floor, shape: plane}

instruments:
  - {name: distance, kind: ruler, anchor_a: [0, 0.6, 0], b: block, anchor_b: [0, 0.51, 0]}

camera: {position: [1.1, 1.2, 4], target: [1.1, 0.25, 0]}
display: {strobe: 0.15, vectors: [forces], vector_scale: 0.6, scale: true, plots: [block.speed], title: true}
