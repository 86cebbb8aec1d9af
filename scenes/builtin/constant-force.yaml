version: 1
title: A constant force, by Euler's method and exactly
topic: Forces and motion
description: >
  A force of $force N lifts a $mass kg ball as it drifts to the right. The gold beads mark the exact
  path, y = ½(F/m)t², which is at $(8 * $force / $mass; 2) m after 4 s. Euler's method moves at the
  old velocity for a whole step h, so it cuts every corner and reaches only ½(F/m)t(t − h) =
  $(7 * $force / $mass; 2) m. Set the integrator to verlet, and the ball passes every bead.
duration: 4
gravity: [0, 0, 0]
integrator: euler
step: 0.5 s

params:
  force: {value: 1 N, min: 0.2 N, max: 2 N, step: 0.1 N, label: Force F}
  mass: {value: 2 kg, min: 1 kg, max: 5 kg, step: 0.1 kg, label: Mass m}
  drift_speed: 2 m/s

bodies:
  - {name: ball, radius: 20 cm, mass: $mass, material: ideal, velocity: [$drift_speed, 0, 0], force: [0, $force, 0]}

obstacles:
  - {name: graph paper, shape: plane, color: "#ffffff", position: [0, 0, -0.5], normal: [0, 0, 1]}
  - for: {t: 0..4 step 0.5}
    shape: sphere
    radius: 9 cm
    color: "#f5b81c"
    position: [$drift_speed * $t, $force / $mass * $t^2 / 2, -0.35]   # just behind the ball's path

camera: {position: [3.3, 1.7, 10], target: [3.3, 1.7, 0], orthographic: true}
display: {trails: 10 s, vectors: [velocity, applied], vector_scale: 0.7, plots: [ball.y], title: true, clock: true}
