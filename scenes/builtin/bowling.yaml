version: 1
title: Bowling
topic: Collisions
description: >
  The ball itself meets only a few of the ten pins. It goes into the pocket, between the head pin and the next,
  and the pins that it hits do the rest.
duration: 1.4
playback: 0.25

params: {speed: 7.5 m/s, aim: 6.5 cm, angle: 5 deg, spacing: 12 in}

materials:
  lane: {restitution: 0.2, friction: 0.1, look: wood, color: "#d9a866"}
  pin: {restitution: 0.65, friction: 0.25, look: plastic, color: "#f4f1ea"}

bodies:
  - name: ball
    material: {restitution: 0.65, friction: 0.25, look: plastic, color: "#23409c"}
    radius: 10.9 cm
    mass: 7
    position: [$aim + 2.5 * tan($angle), 10.9 cm, 2.5]
    velocity: [-$speed * sin($angle), 0, -$speed * cos($angle)]
    angular_velocity: [-$speed * cos($angle) / 0.109, 0, $speed * sin($angle) / 0.109]
  - for: {row: 0..3, place: 0..$row}
    name: pin-$(1 + $row * ($row + 1) / 2 + $place)
    material: pin
    marking: none
    position: [($place - $row / 2) * $spacing, 0, -$row * $spacing * sin(60 deg)]
    parts:
      - shape: hull   # the belly: rings whose radius follows a sine
        mass: 1.25
        points:
          - for: {ring: 0..4, side: 1..16, r: [0.0605 * sin(0.5 + 0.53 * $ring)]}
            item: [$r * cos($side * 22.5 deg), 0.057 * $ring, $r * sin($side * 22.5 deg)]
      - {shape: capsule, radius: 2.4 cm, length: 11 cm, offset: [0, 27 cm, 0], mass: 0.18}
      - {radius: 3.25 cm, offset: [0, 34.8 cm, 0], mass: 0.12}

obstacles:
  - {name: pit, shape: plane, position: [0, -0.08, 0], material: felt, color: "#1c2029"}
  - {name: lane, shape: box, material: lane, size: [1.06, 0.08, 4.2], position: [0, -0.04, 1.2]}
  - {for: {side: [-1, 1]}, shape: box, material: {restitution: 0.6, friction: 0.2, look: matte}, color: "#39414f", size: [0.06, 0.56, 2.2], position: [0.8 * $side, 0.2, -0.6]}
  - {name: curtain, shape: box, material: {restitution: 0.01, friction: 1, look: felt}, color: "#14161c", size: [1.66, 0.9, 0.06], position: [0, 0.37, -1.7]}

camera: {position: [-0.35, 0.75, 2.1], target: [0, 0.14, -0.35]}
display: {studio: dark, grid: false, title: true, clock: true}
