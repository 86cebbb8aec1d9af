version: 1
title: The angle of friction
topic: Friction and rolling
description: >
  The plank tilts by 3° a second. Friction grows to match the pull down the slope, until it reaches μ
  times the normal force, at θ = atan μ. So the blocks let go at $(atan($mu / 2); 1)° for μ =
  $($mu / 2), at $(atan($mu); 1)° for $mu, and at $(atan(1.5 * $mu); 1)° for $(1.5 * $mu).
duration: 13

params:
  mu: {value: 0.4, min: 0.2, max: 0.5, step: 0.02, label: Friction μ of the middle block}
  height: 12 cm
  pivot_height: 0.9 m

materials:
  plank: {friction: 1, restitution: 0, look: wood, color: "#c8935a"}

bodies:   # two materials meet at the geometric mean of their friction, hence the square
  - for: {share: [0.5, 1, 1.5], own: [$share * $mu]}
    name: μ = $own
    material: {friction: $own^2, restitution: 0, look: plastic}
    color: {hue: 120 + 104 * $share, saturation: 0.7, lightness: 0.45}
    shape: box
    size: [0.28, $height, 0.2]
    position: [0, $pivot_height + 0.02 + $height / 2, 0.88 * (1 - $share)]

obstacles:
  - {name: floor, shape: plane, material: {friction: 1, restitution: 0, look: matte}, color: "#e8e6e2"}
  - {name: plank, shape: box, material: plank, size: [2, 0.04, 1.3], position: [0, $pivot_height, 0], angular_velocity: [0, 0, -3 deg/s]}
  - {for: {z: [-0.68, 0.68]}, shape: capsule, material: steel, radius: 3 cm, from: [0, 0, $z], to: [0, $pivot_height, $z]}

camera: {position: [2.4, 2.2, 3.45], target: [0.35, 0.62, 0]}
display: {labels: true, vectors: [weight, normal, friction], vector_scale: 0.8, title: true, clock: true}
