version: 1
title: A wall and a cannonball
topic: Blocks and structures
description: >
  The bricks have no mortar, and stand by their weight alone. The cannonball carries off those that
  it hits, and the rest follow as they lose their support.
duration: 2
playback: 0.35

params: {length: 21.5 cm, height: 6.5 cm, width: 10.25 cm, joint: 4 mm, speed: 12 m/s}

materials:
  brick: {restitution: 0.15, friction: 0.7, density: 1900, look: matte}

bodies:
  - for: {course: 0..8, odd: ["mod($course, 2)"], i: 0..6 - $odd}
    name: brick-$course-$i
    material: brick
    color: {hue: 14 + 6 * sin(7 * $i + 3 * $course), saturation: 0.55, lightness: 0.44 + 0.06 * sin(5 * $i + 11 * $course)}
    shape: box
    size: [$length, $height, $width]
    position: [($i - 3 + $odd / 2) * ($length + $joint), ($course + 0.5) * $height, 0]
  - name: cannonball
    material: {base: steel, restitution: 0.2, rolling_resistance: 0.05}
    color: "#4a4e57"
    marking: none
    radius: 9 cm
    position: [0.05, 0.16, 3]
    velocity: [0, 1.8, -$speed]

obstacles:
  - {name: ground, shape: plane}

camera: {position: [2.3, 1.05, 1.5], target: [0, 0.22, -0.45]}
display: {title: true, clock: true}
