version: 1
title: A damped spring
topic: Springs and pendulums
description: >
  Three 1 kg balls on springs of 40 N/m are let go together. With light damping, γ = c/2m, the
  period is 2π/√(k/m − γ²) = 0.994 s, and each swing is exp(−γT) = 0.78 of the last. Critical
  damping, c = 2√(km), gets home soonest without overshooting. More than that only creeps.
duration: 10

params: {stiffness: 40 N/m, mass: 1 kg, critical: 2 * sqrt($stiffness * $mass), start_height: 0.25 m}

bodies:
  - {name: light, material: ideal, color: "#2450d8", radius: 8 cm, mass: $mass, position: [-0.4, $start_height, 0]}
  - {name: critical, material: ideal, color: "#10b3a3", radius: 8 cm, mass: $mass, position: [0, $start_height, 0]}
  - {name: heavy, material: ideal, color: "#f5761f", radius: 8 cm, mass: $mass, position: [0.4, $start_height, 0]}

springs:
  - {a: light, anchor_b: [-0.4, 1.4, 0], length: 0.55, stiffness: $stiffness, damping: 0.5}
  - {a: critical, anchor_b: [0, 1.4, 0], length: 0.55, stiffness: $stiffness, damping: $critical}
  - {a: heavy, anchor_b: [0.4, 1.4, 0], length: 0.55, stiffness: $stiffness, damping: 5 * $critical}

obstacles:
  - {name: floor, shape: plane}
  - {name: beam, shape: box, material: wood, position: [0, 1.43, 0], size: [1.2, 0.06, 0.14]}

camera: {position: [0.3, 1, 3], target: [0, 0.8, 0]}
display: {labels: true, plots: [light.y, critical.y, heavy.y], title: true}
