version: 1
title: The harmonic overhang
topic: Blocks and structures
description: >
  The kth block from the top can jut out by 1/2k of its length, which puts the centre of mass of all
  k over the edge beneath. The sum grows without limit, and for these 8 it is $($end1; 3) lengths, so
  the top one can be wholly clear of the table. They stand at 0.99 of that, and at 1.01 they tip.
duration: 4

params:
  share: {value: 0.99, min: 0.8, max: 1.05, step: 0.01, label: Share of the limit}
  length: 24 cm
  height: 3 cm
  # How far each block's end is past the table's edge, in lengths, from the bottom up.
  end8: 1/16
  end7: $end8 + 1/14
  end6: $end7 + 1/12
  end5: $end6 + 1/10
  end4: $end5 + 1/8
  end3: $end4 + 1/6
  end2: $end3 + 1/4
  end1: $end2 + 1/2

materials:
  block: {restitution: 0.2, friction: 0.6, look: wood, color: "#d9a86c"}

bodies:
  - {name: block-1, material: block, shape: box, size: [$length, $height, 0.1], position: [($share * $end1 - 1/2) * $length, 7.5 * $height, 0]}
  - {name: block-2, material: block, shape: box, size: [$length, $height, 0.1], position: [($share * $end2 - 1/2) * $length, 6.5 * $height, 0]}
  - {name: block-3, material: block, shape: box, size: [$length, $height, 0.1], position: [($share * $end3 - 1/2) * $length, 5.5 * $height, 0]}
  - {name: block-4, material: block, shape: box, size: [$length, $height, 0.1], position: [($share * $end4 - 1/2) * $length, 4.5 * $height, 0]}
  - {name: block-5, material: block, shape: box, size: [$length, $height, 0.1], position: [($share * $end5 - 1/2) * $length, 3.5 * $height, 0]}
  - {name: block-6, material: block, shape: box, size: [$length, $height, 0.1], position: [($share * $end6 - 1/2) * $length, 2.5 * $height, 0]}
  - {name: block-7, material: block, shape: box, size: [$length, $height, 0.1], position: [($share * $end7 - 1/2) * $length, 1.5 * $height, 0]}
  - {name: block-8, material: block, shape: box, size: [$length, $height, 0.1], position: [($share * $end8 - 1/2) * $length, 0.5 * $height, 0]}

obstacles:
  - {name: floor, shape: plane, position: [0, -0.2, 0]}
  - {name: table, shape: box, size: [0.5, 0.2, 0.3], position: [-0.25, -0.1, 0], material: {friction: 0.6, restitution: 0.2, look: matte}, color: "#47546b"}

camera: {position: [0.22, 0.24, 1.15], target: [0, 0.04, 0]}
display: {title: true, clock: true}
