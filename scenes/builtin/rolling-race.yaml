version: 1
title: A race down a slope
topic: Friction and rolling
description: >
  A rolling body has to share its energy with its spin, so it gathers speed at g·sin θ/(1 + I/mr²),
  whatever its mass or size. On this $slope° slope a block with no friction covers $track_length m in
  $(sqrt(2 * $track_length / (9.81 * sin($slope))); 2) s, a solid ball in
  $(sqrt(2 * $track_length * 7 / 5 / (9.81 * sin($slope))); 2) s, a disc in
  $(sqrt(2 * $track_length * 3 / 2 / (9.81 * sin($slope))); 2) s, a hollow shell in
  $(sqrt(2 * $track_length * 5 / 3 / (9.81 * sin($slope))); 2) s, and a hoop in
  $(sqrt(2 * $track_length * (3 + $bore^2) / 2 / (9.81 * sin($slope))); 2) s.
duration: 3
playback: 0.5

params:
  slope: {value: 12 deg, min: 7 deg, max: 25 deg, step: 1 deg, label: Slope θ}
  track_length: 3 m
  radius: {value: 10 cm, min: 4 cm, max: 15 cm, step: 1 cm, label: Radius r}
  bore: 0.9   # of the hoop, as a share of its radius
  prop: 3.03 m * sin($slope) - 5 cm
  x: $radius * sin($slope) - $track_length * cos($slope)
  y: $radius * cos($slope) + $track_length * sin($slope)

materials:
  grippy: {restitution: 0.1, friction: 1, look: plastic}
  slick: {restitution: 0.1, friction: 0, look: ice}

bodies:
  - name: block
    material: slick
    color: "#7fd0f0"
    shape: box
    size: [2 * $radius, 2 * $radius, 2 * $radius]
    position: [$x, $y, -0.68]
    orientation: {axis: [0, 0, -1], degrees: $slope}
  - {name: solid, material: grippy, color: "#e0234e", radius: $radius, position: [$x, $y, -0.34]}
  - name: disc
    material: grippy
    color: "#2e86de"
    shape: cylinder
    radius: $radius
    length: 8 cm
    position: [$x, $y, 0]
    orientation: {axis: [1, 0, 0], degrees: 90}
  - {name: shell, material: grippy, color: "#f5b81c", inertia: shell, radius: $radius, position: [$x, $y, 0.34]}
  - name: hoop
    material: grippy
    color: "#2fa36b"
    shape: cylinder
    radius: $radius
    inner_radius: $bore * $radius
    length: 8 cm
    position: [$x, $y, 0.68]
    orientation: {axis: [1, 0, 0], degrees: 90}

obstacles:
  - {name: floor, shape: plane}
  - name: ramp   # its top face passes through the origin, which is the finish
    shape: box
    material: wood
    size: [3.4, 0.06, 1.75]
    position: [-1.6 * cos($slope) - 0.03 * sin($slope), 1.6 * sin($slope) - 0.03 * cos($slope), 0]
    orientation: {axis: [0, 0, -1], degrees: $slope}
  - {name: prop, shape: box, material: wood, position: [-3.067 * cos($slope), $prop / 2, 0], size: [0.08, $prop, 1.65]}
  - {name: buffer, shape: box, material: felt, color: "#27324a", position: [0.7, 0.12, 0], size: [0.1, 0.24, 1.75]}

camera: {position: [0.7, 2.3, 3.9], target: [-1.15, 0.2, 0]}
display: {labels: true, trails: 3 s, title: true, clock: true}
