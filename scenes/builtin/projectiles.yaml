version: 1
title: Projectiles at five angles
topic: Forces and motion
description: >
  Five balls leave at $speed m/s. The range is v²·sin(2θ)/g, so 45° goes farthest, to
  $($speed^2 / 9.81; 2) m, and angles that add up to 90° land side by side: 30° and 60° both at
  $($speed^2 * sin(60 deg) / 9.81; 2) m.
duration: 2.5
playback: 0.5

params:
  speed: {value: 10 m/s, min: 2 m/s, max: 12 m/s, step: 0.5 m/s, label: Speed v}
  radius: 14 cm

materials:
  clay: {restitution: 0, friction: 5, look: plastic}   # stays where it lands

bodies:
  - for: {angle: 15..75 step 15}
    name: $angle°
    material: clay
    radius: $radius
    lock_rotation: true
    marking: none
    color: {hue: 175 + 2.9 * $angle, saturation: 0.75, lightness: 0.52}
    position: [0, $radius, (45 - $angle) / 40]
    velocity: [$speed * cos($angle * 1 deg), $speed * sin($angle * 1 deg), 0]

obstacles:
  - {name: ground, shape: plane}

camera: {position: [5, 4.2, 12], target: [5, 2.5, 0]}
display: {trails: 10 s, labels: true, title: true, clock: true}
