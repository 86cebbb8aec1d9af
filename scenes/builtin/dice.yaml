version: 1
title: A throw of dice
topic: Rotation
description: >
  There is no chance in a throw of dice, only a great many corners. Each one magnifies any small
  difference in the throw, so change speed by a thousandth, and other faces come up.
duration: 1
playback: 0.2

params: {side: 19 mm, speed: 1.1 m/s}

materials:
  resin: {restitution: 0.6, friction: 0.4, density: 1300, look: plastic}

bodies:
  - for: {i: 0..4}
    name: die-$i
    material: resin
    color: {hue: 355, saturation: 0.75, lightness: "0.95 - 0.5 * mod($i, 2)"}
    shape: box
    size: [$side, $side, $side]
    marking: pips
    position: [-0.2 + 0.012 * $i, 0.07 + 0.015 * sin(2 * $i), 0.034 * ($i - 2)]
    orientation: {axis: [1, $i, 2], degrees: 50 + 70 * $i}
    velocity: [$speed, 0, 0.03 * (2 - $i)]
    angular_velocity: [8 * ($i - 2), 10, -35]

obstacles:
  - {name: baize, shape: plane, material: {restitution: 0.4, friction: 0.6, look: felt}, color: "#17784d"}
  - {name: end, shape: box, material: wood, color: "#7a4526", size: [0.02, 0.05, 0.34], position: [0.17, 0.025, 0]}
  - {for: {side: [-1, 1]}, shape: box, material: wood, color: "#7a4526", size: [0.42, 0.05, 0.02], position: [-0.03, 0.025, 0.18 * $side]}

camera: {position: [-0.06, 0.36, 0.4], target: [0, 0, 0]}
display: {studio: dark, grid: false, title: true}
