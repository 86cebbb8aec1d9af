version: 1
title: Draw, stop and follow
topic: Billiards
description: >
  Three cue balls hit full at the same speed, and each stops dead for an instant. What comes next
  is up to the spin it has left, as the cloth turns that into rolling at (2/7)·r·ω. Topspin follows
  through at 0.42 m/s, no spin stays put, and backspin draws back at 0.42 m/s.
duration: 2.5
playback: 0.35

params:
  radius: 1.125 in
  speed: 1.5 m/s
  run: 25 cm                                        # to the object ball
  grip: 0.2 * 9.81 m/s^2                            # sliding slows a ball at μg
  lost: $speed - sqrt($speed^2 - 2 * $grip * $run)  # the speed lost on the way; the spin r·ω gains 5/2 as much
  spin: 1.48 m/s                                    # r·ω at the impact

materials:
  billiard: {restitution: 1, friction: 0}   # ideal between balls, as the formula has it
  cloth: {color: "#14794d", look: felt}
pairs:
  - {a: billiard, b: cloth, restitution: 0.5, friction: 0.2, rolling_resistance: 0.014}

bodies:
  - {name: follow, material: billiard, radius: $radius, position: [-$run, $radius, -0.16], velocity: [$speed, 0, 0], angular_velocity: [0, 0, -$speed / $radius]}
  - {name: stop, material: billiard, radius: $radius, position: [-$run, $radius, 0], velocity: [$speed, 0, 0], angular_velocity: [0, 0, 2.5 * $lost / $radius]}
  - {name: draw, material: billiard, radius: $radius, position: [-$run, $radius, 0.16], velocity: [$speed, 0, 0], angular_velocity: [0, 0, (2.5 * $lost + $spin) / $radius]}
  - {for: {i: 1..3}, name: ball-$i, material: billiard, radius: $radius, number: $i, position: [2 * $radius, $radius, 0.16 * ($i - 2)]}

obstacles:
  - {name: bed, shape: plane, material: cloth}

camera:
  position: [0, 0.62, 0.72]
  target: [-0.02, 0, 0]
  keyframes: [{time: 0.5}, {time: 2.5, position: [0, 1.05, 1.15], target: [0, 0, 0]}]
display: {studio: dark, grid: false, bodies: [follow, stop, draw], trails: 3 s, labels: true, title: true}
