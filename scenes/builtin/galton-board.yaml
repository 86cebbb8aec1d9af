version: 1
title: A Galton board
topic: Grains and piles
description: >
  Each bead goes left or right at every row of pegs. Many small chances add up to a bell curve, in
  which roughly 68% of the beads lie within one standard deviation of the middle.
duration: 20
sound: true

params: {rows: 12, peg_gap: 4 cm, rise: $peg_gap * sin(60 deg), bin_height: 30 cm, top: $bin_height + $rows * $rise}

materials:
  bead: {restitution: 0.25, friction: 0.1, rolling_resistance: 0.02, look: plastic}

emitters:
  - name: bead
    rate: 25
    count: 400
    region: {position: [0, $top + 4 cm, 0], size: [2 cm, 3 cm, 0]}
    body: {material: bead, radius: 6 mm, marking: none}
    gradient: {colors: ["#2450d8", "#10b3a3", "#f5b81c", "#f5761f", "#e0234e"]}

obstacles:
  - {name: case, shape: box, color: "#232a38", hollow: true, position: [0, 0.4, 0], size: [15 * $peg_gap, 0.8, 1.4 cm]}
  - for: {row: 0..$rows - 1, i: 0..$row + 2}
    name: peg-$row-$i
    shape: capsule
    color: "#8c97ab"
    radius: 8 mm
    position: [($i - 1 - $row / 2) * $peg_gap, $top - $row * $rise, 0]
    from: [0, 0, -5 mm]
    to: [0, 0, 5 mm]
  - {for: {i: 1..14}, name: divider-$i, shape: box, color: "#8c97ab", position: [($i - 7.5) * $peg_gap, $bin_height / 2, 0], size: [3 mm, $bin_height, 1.4 cm]}

zones:
  - {for: {i: -7..7}, name: $i, hidden: true, region: {position: [$i * $peg_gap, $bin_height / 2, 0], size: [$peg_gap, $bin_height, 2 cm]}}

camera: {position: [0.04, 0.45, 1.56], target: [0, 0.43, 0]}
display: {studio: dark, grid: false, plots: [zones], title: true}
