version: 1
title: The ballistic pendulum
topic: Collisions
description: >
  A $(1000 * $shot) g pellet at $speed m/s hits a hanging 1 kg block and does not bounce. Momentum is
  kept in the impact, but most of the energy turns to heat: the block leaves at V = m·v/(m + M) =
  $($after; 3) m/s. No more is lost in the swing, so it rises to acos(1 − V²/2gL) =
  $(acos(1 - $after^2 / (2 * 9.81)); 1)°.
duration: 2
playback: 0.25
flat: true

params:
  speed: {value: 30 m/s, min: 10 m/s, max: 40 m/s, step: 1 m/s, label: Speed of the pellet v}
  shot: {value: 50 g, min: 10 g, max: 80 g, step: 1 g, label: Mass of the pellet m}
  after: $shot * $speed / ($shot + 1 kg)
  flight: 0.6 m / $speed   # the pellet is lobbed a little, so that it arrives level

materials:
  clay: {restitution: 0, friction: 0, look: matte}

bodies:
  - {name: block, material: clay, color: "#c8935a", radius: 8 cm, mass: 1 kg, marking: none, position: [0, 0.5, 0]}
  - {name: pellet, material: clay, color: "#39414f", radius: 2 cm, mass: $shot, marking: none, position: [-0.7, 0.5 - 9.81 m/s^2 * $flight^2 / 2, 0], velocity: [$speed, 9.81 m/s^2 * $flight, 0]}

links:
  - {name: rod, a: block, anchor_b: [0, 1.5, 0]}

obstacles:
  - {name: floor, shape: plane}
  - {name: beam, shape: box, material: wood, position: [0, 1.53, 0], size: [0.7, 0.06, 0.14]}

instruments:
  - {name: swing, kind: protractor, anchor_vertex: [0, 1.5, 0], a: block, direction: [0, -1, 0], axis: [0, 0, 1]}
  - {name: gate, kind: photogate, position: [-0.4, 0.5, 0], radius: 0.1}

camera: {position: [0.2, 1.1, 3.4], target: [0, 0.8, 0]}
display: {plots: [swing.reading, energy], title: true}
