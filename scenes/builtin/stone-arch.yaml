version: 1
title: A stone arch
topic: Blocks and structures
description: >
  Nothing holds these stones but their weight. An arch stands if a hanging chain, turned upside down,
  fits within it, and for a half circle that needs a thickness of 0.107 of the middle radius. So it
  stands at 0.11, and at 0.10 it folds at its joints, and falls.
duration: 4

params:
  thickness: {value: 0.16, min: 0.06, max: 0.3, step: 0.01, label: Thickness over radius}
  stones: 15
  radius: 1 m
  depth: 0.4 m
  pier: 0.3 m
  half: pi / $stones / 2

materials:
  stone: {restitution: 0.1, friction: 0.8, density: 2400, look: matte}

bodies:   # each is drawn as the keystone, and turned about the arch's centre
  - for: {i: 1..$stones}
    name: stone-$i
    material: stone
    color: {hue: 36, saturation: 0.36, lightness: 0.64 + 0.05 * sin(5 * $i)}
    shape: hull
    points:
      - for: {r: [$radius * (1 - $thickness / 2), $radius * (1 + $thickness / 2)], side: [-1, 1], z: [-$depth / 2, $depth / 2]}
        item: [$side * $r * sin($half), $r * cos($half), $z]
    position: [0, $pier, 0]
    orientation: {axis: [0, 0, 1], degrees: (($stones + 1) / 2 - $i) * 180 / $stones}

obstacles:
  - {name: ground, shape: plane}
  - {for: {side: [-1, 1]}, shape: box, material: stone, color: "#a39a8c", size: [0.36, $pier, 1.3 * $depth], position: [$side * $radius, $pier / 2, 0]}

camera: {position: [1.1, 1.15, 3.2], target: [0, 0.7, 0]}
display: {title: true, clock: true}
