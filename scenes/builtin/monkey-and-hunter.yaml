version: 1
title: The monkey and the hunter
topic: Forces and motion
description: >
  The dart is aimed straight at the monkey, who lets go as it is fired. Both fall ½gt² below where
  they would be without gravity, so it hits, at any speed that gets it there. It crosses the gap in
  d/v = $($time; 3) s, by when the monkey has fallen $(9.81 * $time^2 / 2; 2) m.
duration: 2
playback: 0.3

params:
  speed: {value: 10 m/s, min: 8 m/s, max: 20 m/s, step: 0.5 m/s, label: Speed of the dart v}
  range: 6 m
  height: 4.5 m
  distance: hypot($range, $height)
  time: ($distance - 0.3 m) / $speed

materials:
  soft: {restitution: 0.2, friction: 0.8, rolling_resistance: 0.3, spin_resistance: 0.3, look: plastic}

bodies:
  - {name: dart, material: soft, color: "#e0234e", radius: 8 cm, mass: 50 g, position: [0, 0.3, 0], velocity: [$speed * $range / $distance, $speed * $height / $distance, 0]}
  - name: monkey
    material: soft
    color: "#9a5b2e"
    mass: 5 kg
    position: [$range, 0.3 + $height, 0]
    spheres:
      - {radius: 22 cm}                                                       # body
      - {offset: [0, 0.3, 0], radius: 16 cm}                                  # head
      - {for: {side: [-1, 1]}, offset: [0.17 * $side, 0.37, 0], radius: 7 cm}  # ears

obstacles:
  - {name: ground, shape: plane}
  - {name: trunk, shape: capsule, material: wood, from: [7.3, 0, -0.5], to: [7.2, 5.6, -0.5], radius: 16 cm}
  - {name: branch, shape: capsule, material: wood, from: [7.2, 5.1, -0.5], to: [5.6, 5.45, -0.1], radius: 7 cm}
  - {for: {i: 0..2}, shape: sphere, material: {look: matte}, color: "#3f9e57", radius: 0.55, position: [6.7 + 0.6 * $i, "5.8 + 0.3 * mod($i, 2)", -0.7]}
  # The line of sight, just behind the dart's path
  - {for: {i: 1..19}, shape: sphere, color: "#8a93a3", radius: 2.5 cm, position: [$range * $i / 20, 0.3 + $height * $i / 20, -0.3]}

camera: {position: [3.8, 3.8, 12.5], target: [3.8, 3.1, 0]}
display: {trails: 4 s, title: true, clock: true}
