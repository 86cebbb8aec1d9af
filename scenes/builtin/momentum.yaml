version: 1
title: Momentum in collisions
topic: Collisions
description: >
  In each lane a $light kg ball at 1 m/s meets a $heavy kg ball at rest. That one leaves at (1 +
  e)·m·v/(m + M): $(2 * $share; 3) m/s when the impact is elastic, $(1.5 * $share; 3) m/s at e = 0.5,
  and $($share; 3) m/s when the two stay together. Kinetic energy turns to heat in two of the
  lanes, but the momentum never changes.
duration: 4

params:
  light: {value: 1 kg, min: 0.2 kg, max: 5 kg, step: 0.1 kg, label: Moving mass m}
  heavy: {value: 3 kg, min: 0.2 kg, max: 5 kg, step: 0.1 kg, label: Resting mass M}
  share: $light / ($light + $heavy)

bodies:
  - for: {e: [0, 0.5, 1]}
    name: light-$e
    material: {restitution: $e, friction: 0, look: plastic}
    color: "#f5761f"
    radius: 9 cm
    mass: $light
    position: [-1.2, 0, 0.5 - $e]
    velocity: [1, 0, 0]
  - for: {e: [0, 0.5, 1]}
    name: e = $e
    material: {restitution: $e, friction: 0, look: plastic}
    color: "#2450d8"
    radius: 9 cm
    mass: $heavy
    position: [0, 0, 0.5 - $e]

obstacles:
  - {name: ice, shape: plane, position: [0, -9 cm, 0]}   # so that the balls have no potential energy

camera: {position: [-0.05, 2.5, 2.1], target: [-0.05, 0, 0]}
display: {trails: 4 s, vectors: [momentum], labels: true, plots: [momentum, energy], title: true}
