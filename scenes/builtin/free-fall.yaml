version: 1
title: Free fall
topic: Forces and motion
description: >
  A ball is dropped through two photogates, $drop m apart. It takes √(2h/g) =
  $(sqrt(2 * $drop / $g); 4) s, and passes the lower one at √(2gh) = $(sqrt(2 * $g * $drop); 3) m/s.
  The gaps between the strobe's images grow as 1, 3, 5, 7. Drag across the plot: its slope is −g.
duration: 2
playback: 0.4
flat: true
gravity: [0, -$g, 0]

params:
  drop: {value: 1.5 m, min: 0.2 m, max: 1.8 m, step: 0.05 m, label: Drop h}
  g: {value: 9.81 m/s^2, min: 1.6 m/s^2, max: 25 m/s^2, step: 0.01 m/s^2, label: Gravity g}

bodies:
  - {name: ball, material: {restitution: 0, friction: 0.5, look: rubber}, color: "#e0234e", radius: 4 cm, position: [0, 2, 0]}

obstacles:
  - {name: floor, shape: plane}

instruments:
  - {name: top, kind: photogate, position: [0, 2, 0], normal: [0, 1, 0], radius: 0.12}
  - {name: bottom, kind: photogate, position: [0, 2 - $drop, 0], normal: [0, 1, 0], radius: 0.12}
  - {name: fall, kind: stopwatch, position: [0.9, 1.2, 0], from: top, to: bottom}
  - {name: drop, kind: ruler, anchor_a: [-0.45, 2, 0], anchor_b: [-0.45, 2 - $drop, 0]}

camera: {position: [0, 1.1, 4.4], target: [0, 1.1, 0], orthographic: true}
display: {strobe: 0.1, scale: true, plots: [ball.vy], title: true}
