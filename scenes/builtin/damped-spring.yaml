version: 1
title: A damped spring
topic: Springs and pendulums
description: >
  Three $mass kg balls on springs of $stiffness N/m are let go together. With light damping, γ = c/2m,
  the period is 2π/√(k/m − γ²) = $($period; 3) s, and each swing is exp(−γT) =
  $(exp(-$gamma * $period); 2) of the last. Critical damping, c = 2√(km), gets home soonest without
  overshooting. More than that only creeps.
duration: 10

params:
  damping: {value: 0.5 N*s/m, min: 0, max: 2 N*s/m, step: 0.05 N*s/m, label: Light damping c}
  stiffness: {value: 40 N/m, min: 30 N/m, max: 80 N/m, step: 1 N/m, label: Stiffness k}
  mass: {value: 1 kg, min: 0.5 kg, max: 1.5 kg, step: 0.1 kg, label: Mass m}
  critical: 2 * sqrt($stiffness * $mass)
  start_height: 0.25 m
  gamma: $damping / (2 * $mass)
  period: 2 * pi / sqrt($stiffness / $mass - $gamma^2)

bodies:
  - {name: light, material: ideal, color: "#2450d8", radius: 8 cm, mass: $mass, position: [-0.4, $start_height, 0]}
  - {name: critical, material: ideal, color: "#10b3a3", radius: 8 cm, mass: $mass, position: [0, $start_height, 0]}
  - {name: heavy, material: ideal, color: "#f5761f", radius: 8 cm, mass: $mass, position: [0.4, $start_height, 0]}

springs:
  - {a: light, anchor_b: [-0.4, 1.4, 0], length: 0.55, stiffness: $stiffness, damping: $damping}
  - {a: critical, anchor_b: [0, 1.4, 0], length: 0.55, stiffness: $stiffness, damping: $critical}
  - {a: heavy, anchor_b: [0.4, 1.4, 0], length: 0.55, stiffness: $stiffness, damping: 5 * $critical}

obstacles:
  - {name: floor, shape: plane}
  - {name: beam, shape: box, material: wood, position: [0, 1.43, 0], size: [1.2, 0.06, 0.14]}

camera: {position: [0.3, 1, 3], target: [0, 0.8, 0]}
display: {labels: true, plots: [light.y, critical.y, heavy.y], title: true}
