version: 1
title: A baseball, with and without air
topic: Fluids
description: >
  Three balls leave the bat at $speed m/s and $angle°. Without air the range is v²·sin(2θ)/g =
  $($speed^2 * sin(2 * $angle) / 9.81; 0) m. From 45 m/s and 35°, drag, ½ρC·A·v², cuts it to 111 m.
  Backspin adds the Magnus lift, and wins some back: 128 m.
duration: 6.5

params:
  speed: {value: 45 m/s, min: 20 m/s, max: 48 m/s, step: 1 m/s, label: Speed v}
  angle: {value: 35 deg, min: 10 deg, max: 40 deg, step: 1 deg, label: Angle θ}
  radius: 3.66 cm
  mass: 145 g
  vx: $speed * cos($angle)
  vy: $speed * sin($angle)

fluids:
  - {name: air, density: 1.2, drag_coefficient: 0.35, magnus: 1}

materials:
  turf: {restitution: 0, friction: 3, rolling_resistance: 2, color: "#17603f", look: matte}

bodies:
  # Air acts on every body, but it cannot slow one that is a million times as heavy.
  - {name: no air, color: "#6cc4ff", radius: $radius, mass: 1e6 * $mass, position: [0, $radius, -2], velocity: [$vx, $vy, 0]}
  - {name: drag, color: "#ff6b86", radius: $radius, mass: $mass, position: [0, $radius, 0], velocity: [$vx, $vy, 0]}
  - {name: backspin, color: "#ffc94d", radius: $radius, mass: $mass, position: [0, $radius, 2], velocity: [$vx, $vy, 0], angular_velocity: [0, 0, 1800 rpm]}

pairs:
  - {a: wood, b: turf, restitution: 0, friction: 3, rolling_resistance: 2}

obstacles:
  - {name: field, shape: plane, material: turf}
  - {for: {x: 0..200 step 50}, name: post-$x, shape: capsule, color: white, from: [$x, 0, -8], to: [$x, 5, -8], radius: 0.4}

camera: {position: [104, 32, 210], target: [104, 26, 0]}
display: {studio: dark, trails: 20 s, labels: true, title: true, clock: true}
