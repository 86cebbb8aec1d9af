version: 1
title: Momentum in collisions
topic: Collisions
description: >
  In each lane a 1 kg ball at 1 m/s meets a 3 kg ball at rest. The heavy one leaves at
  (1 + e)·m·v/(m + M): 0.500 m/s when the impact is elastic, 0.375 m/s at e = 0.5, and 0.250 m/s
  when the two stay together. Energy is lost in two of the lanes, but the momentum never changes.
duration: 4

bodies:
  - for: {e: [0, 0.5, 1]}
    name: light-$e
    material: {restitution: $e, friction: 0, look: plastic}
    color: "#f5761f"
    radius: 9 cm
    mass: 1 kg
    position: [-1.2, 0, 0.5 - $e]
    velocity: [1, 0, 0]
  - for: {e: [0, 0.5, 1]}
    name: e = $e
    material: {restitution: $e, friction: 0, look: plastic}
    color: "#2450d8"
    radius: 9 cm
    mass: 3 kg
    position: [0, 0, 0.5 - $e]

obstacles:
  - {name: ice, shape: plane, position: [0, -9 cm, 0]}   # so that the balls have no potential energy

camera: {position: [-0.05, 2.5, 2.1], target: [-0.05, 0, 0]}
display: {trails: 4 s, vectors: [momentum], labels: true, plots: [momentum, energy], title: true}
