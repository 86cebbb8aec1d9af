# Every key of version 1 of the format. Never change what is here: scenes like it must keep their
# meaning for good. Add each new key.
version: 1
title: Every key
description: Costs $$0.
topic: Tests
seed: 7
duration: 1/4
playback: [{time: 0, value: 1}, {time: 0.1, value: 0.25}]
params: {gap: 30 cm, tilt: 20 deg, far: 10 * $gap}
gravity: [0, -1.62, 0]
step: 2 ms
integrator: rk45
tolerance: 1e-9
gravitation: {constant: 1e-6, softening: 1 mm}
fluids:
  - {name: pond, density: 1 g/cm3, viscosity: 1 mPa s, drag_coefficient: 0.47, magnus: 0.3, level: -0.5, flow: [1 km/h, 0, 0], color: teal}

materials:
  clay: {restitution: 0.1, friction: 0.5, static_friction: 0.7, rolling_resistance: 0.02, spin_resistance: 0.03, density: 1800, color: "#a0522d", look: matte}
  brass: {base: steel, density: 8500, color: [181, 166, 66]}
  felt: {friction: 0.2}
pairs:
  - {a: clay, b: brass, restitution: 0.2, friction: 0.3, static_friction: 0.4, rolling_resistance: 0.01, spin_resistance: 0.02}

bodies:
  - name: ball
    radius: 2 1/4 in / 2
    mass: 170 g
    material: brass
    color: {hue: 200, saturation: 0.8, lightness: 0.4}
    marking: none
    number: 11
    position: [0, 1, 0]
    velocity: [1, 0, 0]
    orientation: {axis: [0, 0, 1], degrees: $tilt}
    angular_velocity: [0, 33 rpm, 0]
    inertia: shell
    force: [0.1, 0, 0]
    torque: [0, 1e-4, 0]
  - name: dumbbell
    material: {restitution: 0.5, friction: 0.1}
    position: [1, 1, 0]
    orientation: {w: 0.8, x: 0, y: 0.6, z: 0}
    spheres: [{offset: [0, 0, 0], radius: 0.05, mass: 1}, {offset: [0.2, 0, 0], radius: 0.04, mass: 3}]
  - {name: block, position: [2, 1, 0], lock_rotation: true, material: clay}
  - {name: top, position: [3, 1, 0], mass: 1, inertia: [[2e-3, 1e-4, 0], [1e-4, 2e-3, 0], [0, 0, 3e-3]]}
  - for: {row: 0..1, i: 0..$row}
    name: peg-$row-$(i+1)
    radius: 1 cm
    position: [($i - $row/2) * $gap, 2 + $row * $gap * sin(30 deg), $far]
    inertia: [1e-7, 1e-7, 1.5e-7]

obstacles:
  - {name: floor, shape: plane, position: [0, -1, 0], normal: [0, 2, 0], material: felt}
  - {shape: box, size: [40, 40, 40], hollow: true, hidden: true}
  - {shape: box, position: [0, 0, -3], size: [1, 0.1, 1], orientation: {axis: [1, 0, 0], degrees: 10}, color: "#88f", opacity: 0.5, velocity: [0.1, 0, 0]}
  - {shape: sphere, position: [3, 0, -3], radius: 0.3, shake: {amplitude: [0, 1 cm, 0], frequency: 3, phase: 90 deg}}
  - {name: gate, shape: capsule, from: [5, 0, -3], to: [5, 1, -3], radius: 0.1, start: 0.05, until: 0.2}
  - shape: lathe
    position: [7, 0, -3]
    angular_velocity: [0, 1, 0]
    profile: [{for: {r: 0..0.5 step 0.25}, item: [$r, $r^2]}]
  - {shape: mesh, file: ramp.obj, scale: 1 mm, position: [9, 0, -3]}

springs:
  - {name: coil, a: ball, b: dumbbell, anchor_a: [0, 0.02, 0], anchor_b: [0, 0, 0], length: 0.9, stiffness: 5, damping: 0.1, color: red}
  - {a: top, anchor_b: [3, 2, 0], hidden: true}
links:
  - {name: string, kind: rope, a: block, b: top, anchor_a: [0, 0.01, 0], anchor_b: [0, 0.01, 0], length: 1.5, color: tan, start: 0.01, until: 1}
  - {a: peg-0-1, anchor_b: [0, 3, $far], hidden: true}

fills:
  - name: gas
    count: 12
    first_index: 100
    region: {shape: sphere, position: [-3, 3, 0], radius: 0.8, hollow: true}
    body: {radius: {min: 2 cm, max: 4 cm}, material: ideal, velocity: [{min: -1, max: 1}, 0, 0]}
    thermal_speed: 0.5
    random_orientation: true
    gradient: {axis: radial, colors: [navy, gold]}
  - name: crystal
    pattern: lattice
    region: {shape: box, position: [-6, 3, 0], size: [0.3, 0.3, 0.3], orientation: {axis: [0, 1, 0], degrees: 45}}
    gap: 5 cm
    jitter: 0.2
    palette: [red, white]
  - {name: pool, pattern: rack, count: 9, apex: [-9, 3, 0], direction: [0, 0, 1]}
  - {name: grain, file: grains.csv, frame: 0}
emitters:
  - name: rain
    rate: 40
    count: 20
    first_index: 5
    region: {position: [0, 6, 0], size: [1, 0.2, 1]}
    body: {radius: 1 cm, material: {restitution: {min: 0.2, max: 0.4}}}
    thermal_speed: 0.1
    random_orientation: true
    palette: [blue]
    start: 0.02
    until: 0.9
  - {region: {position: [0, 8, 0], radius: 0.5}, gradient: true}
zones:
  - {name: drain, region: {position: [0, -0.9, 0], size: [1, 0.1, 1]}, remove: true, color: black}
  - {region: {position: [2, 1, 0], radius: 0.3}, hidden: true}

camera:
  position: [0, 3, 12]
  target: [0, 1, 0]
  fov: 50
  orthographic: true
  follow: ball
  keyframes: [{time: 0.2, position: [3, 3, 9], target: [1, 1, 0], fov: 30}]
  turntable: 1 rpm
  aperture: 0.01
  focus: 10
display:
  studio: dark
  background: "#102030"
  grid: false
  trails: {duration: 2, bodies: [ball]}
  vectors: [velocity, forces]
  vector_scale: 2
  bodies: [ball, gas, peg-*]
  labels: true
  color_by: speed
  center_of_mass: true
  plots: [energy, ball.speed, {quantity: tension, body: string}]
  title: true
  clock: true
