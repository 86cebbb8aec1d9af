version: 1
title: The rack, close up
topic: Billiards
description: >
  The cue ball rolls gently into the rack, past three steel bearings. Record a still of it to see
  the reflections, the soft shadows and the depth of field.
duration: 4
playback: 0.3

params: {radius: 1.125 in, speed: 0.7 m/s}

materials:
  cloth: {color: "#14794d", look: felt}
pairs:
  - {a: billiard, b: cloth, restitution: 0.5, friction: 0.2, rolling_resistance: 0.03, spin_resistance: 0.02}

bodies:
  - {name: cue, material: billiard, radius: $radius, position: [-0.16, $radius, 0.03], velocity: [$speed, 0, -0.2 * $speed], angular_velocity: [-0.2 * $speed / $radius, 0, -$speed / $radius]}
  - {name: large, material: steel, marking: none, radius: 32 mm, position: [0.135, 32 mm, 0.02]}
  - {name: middle, material: steel, marking: none, radius: 18 mm, position: [0.065, 18 mm, 0.075]}
  - {name: small, material: steel, marking: none, radius: 12 mm, position: [0.11, 12 mm, 0.11]}

fills:
  - name: ball
    pattern: rack
    apex: [-0.01, $radius, 0]
    direction: [0.35, 0, -1]
    gap: 0.1 mm

obstacles:
  - {name: bed, shape: plane, material: cloth}

camera: {position: [0, 0.26, 0.49], target: [0, 0.022, -0.025], fov: 25, aperture: 0.004}
display: {studio: dark, grid: false}
