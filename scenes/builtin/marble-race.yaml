version: 1
title: A marble race
topic: Marble runs and music
description: >
  Eight marbles ring their way through pegs, wind down a helix, jump through a hoop and circle a
  funnel, while the camera follows the leader. Pick one. Another seed gives another race, and
  --size 1080x1920 suits a phone.
duration: 15
playback: 0.8
seed: 1
sound: true

params:
  r: 12 mm
  tube: 2.9 cm       # wide enough that marbles cannot jam in it
  board: 1.72 m      # the height of the top row of pegs
  pitch: 5.6 cm      # between pegs
  throat: 0.96 m     # of the upper funnel
  coil: 16 cm        # the radius of the helix
  fall: 7.2 cm       # in each of its turns
  drain: 0.22 m      # of the lower funnel

materials:
  marble: {base: glass, restitution: 0.6, friction: 0.3, rolling_resistance: 0.004, look: billiard}
  brass: {base: steel, restitution: 0.6, friction: 0.1, color: "#e0b65c"}
  clear: {base: billiard, restitution: 0.1, friction: 0.3, rolling_resistance: 0.004, color: "#9fd8ff"}
  bowl: {base: wood, restitution: 0.12}
  pane: {base: billiard, restitution: 0.3, friction: 0}

pairs:
  - {a: marble, b: marble, friction: 0}
  - {a: marble, b: bowl, friction: 0.4, rolling_resistance: 0.04, spin_resistance: 0.06}

fills:
  - name: marble
    pattern: lattice
    count: 8
    gap: 1.2 cm
    jitter: 0.3
    region: {position: [0, $board + 9 cm, 0], size: [29 cm, 2.5 cm, 2.5 cm]}
    body: {material: marble, radius: $r}
    palette: ["#f0372b", "#ff8a1c", "#ffd629", "#35cc55", "#1fd0d0", "#2f6bff", "#b04df0", "#f4f4f4"]

obstacles:
  - {name: floor, shape: plane, material: felt, color: "#161b26"}

  - {name: gate, shape: box, material: brass, until: 0.8, size: [36 cm, 6 mm, 3 cm], position: [0, $board + 7.3 cm, 0]}
  - {name: back, shape: box, material: pane, color: "#232c40", size: [38 cm, 0.72, 1 cm], position: [0, $board - 0.21, -2.1 cm]}
  - {name: front, shape: box, material: pane, opacity: 0.02, size: [38 cm, 0.72, 2 mm], position: [0, $board - 0.21, 1.7 cm]}
  - {for: {s: [-1, 1]}, name: side$s, shape: box, material: wood, size: [2 cm, 0.72, 5 cm], position: [$s * 17.8 cm, $board - 0.21, 0]}
  # Each row of pegs is a step lower on the pentatonic scale.
  - for: {row: 0..10, i: "0..6 - mod($row, 2)"}
    name: peg-$row-$i
    shape: capsule
    material: brass
    note: 2093 Hz * 2^(floor(0.1 - 2.4 * $row) / 12)
    radius: 6 mm
    position: [($i - 3 + mod($row, 2) / 2) * $pitch * (1 - 0.04 * mod($row, 2)), $board - $row * 5.2 cm, 0]
    from: [0, 0, -1.4 cm]
    to: [0, 0, 1 cm]

  - name: upper funnel
    shape: lathe
    smooth: true
    material: bowl
    color: "#ff7a59"
    opacity: 0.1
    position: [0, $throat, 0]
    profile: [[$tube, 0], [$tube + 0.008, 0.025], [0.075, 0.065], [0.14, 0.1], [0.19, 0.135], [0.205, 0.18]]

  - name: helix
    shape: track
    section: pipe
    radius: $tube
    material: clear
    opacity: 0.04
    position: [0, $throat, 0]
    path:
      - [0, 0, 0]
      - [0.002, -0.025, 0]
      - [0.035, -0.068, 0.012]
      - [0.09, -0.082, 0.02]
      - [0.145, -0.09, -0.015]
      - {for: {a: 45..3 * 360 + 91 step 22.5}, item: [$coil * cos($a * pi / 180), -0.09 - $fall * $a / 360, -$coil * sin($a * pi / 180)]}
      - [-0.1, -0.332, -0.15]
      - [-0.2, -0.348, -0.1]
      - [-0.258, -0.375, 0]
      - [-0.252, -0.41, 0.1]
      - [-0.205, -0.43, 0.155]
      - [-0.16, -0.423, 0.168]
      - [-0.125, -0.402, 0.168]
  - name: hoop
    shape: track
    section: pipe
    closed: true
    material: {base: steel, look: glow, color: "#ffc94d"}
    opacity: 1
    radius: 4 mm
    position: [0, 0.575, 0.16]
    orientation: {axis: [0, 1, 0], degrees: -25}
    path: {for: {a: 0..330 step 30}, item: [0, 0.07 * cos($a * pi / 180), 0.07 * sin($a * pi / 180)]}

  - name: lower funnel
    shape: lathe
    smooth: true
    material: bowl
    color: "#35c9b0"
    opacity: 0.1
    position: [0, $drain, 0]
    profile: [[$tube, 0], [$tube + 0.008, 0.03], [0.08, 0.075], [0.16, 0.11], [0.235, 0.145], [0.275, 0.2], [0.272, 0.265]]

  - name: chute
    shape: track
    section: pipe
    radius: $tube
    material: clear
    opacity: 0.04
    position: [0, $drain, 0]
    path: [[0, 0, 0], [-0.002, -0.025, 0], [-0.04, -0.07, 0], [-0.12, -0.088, 0.01], [-0.19, -0.1, 0.06], [-0.19, -0.11, 0.14],
      [-0.13, -0.12, 0.185], [-0.06, -0.127, 0.19], [0.09, -0.1435, 0.19], [0.24, -0.16, 0.19]]
  - name: home straight
    shape: track
    section: trough
    radius: 1.1 * $tube
    material: wood
    opacity: 1
    position: [0, $drain, 0]
    path: [[-0.06, -0.127, 0.19], [0.24, -0.16, 0.19]]
  - {name: bell, shape: sphere, material: {base: steel, restitution: 0.02, color: "#e0b65c"}, note: C5, radius: 3.5 cm, position: [0.26, $drain - 0.18, 0.19]}

camera:
  leader: marble-*
  along: [0, -1, 0]
  fov: 38
  keyframes:   # as if the leader stayed at the start
    - {time: 0, position: [0.12, 1.72, 1.3], target: [0, 1.52, 0]}
    - {time: 1, position: [0.12, 1.72, 1.3], target: [0, 1.52, 0]}
    - {time: 3.2, position: [0.1, 2.3, 1.4], target: [0, 1.72, 0]}
    - {time: 6.5, position: [-0.05, 2.58, 1.58], target: [0, 1.83, 0]}
    - {time: 11, position: [0.2, 2.85, 1.35], target: [0.01, 2.02, 0.05]}
display: {studio: dark, grid: false, trails: 0.2}
