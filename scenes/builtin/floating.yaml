version: 1
title: Floating and sinking
topic: Fluids
description: >
  A ball floats when the water that it displaces weighs as much as it does, so the share of its
  volume under water is its density over the water's: 24% for cork, 70% for wood and 92% for ice.
  Rubber is a little denser than water, and sinks slowly. Steel goes straight down.
duration: 12

params: {radius: 10 cm}

fluids:
  # There are no waves to carry off the bobbing, so a high viscosity stands in for them.
  - {name: water, density: 1000, viscosity: 3, drag_coefficient: 0.47, level: 0.6}

materials:
  cork: {base: wood, density: 240, color: "#e0b983", look: matte}

bodies:
  - {name: cork, material: cork, radius: $radius, position: [-0.6, 0.15, 0]}
  - {name: wood, material: wood, radius: $radius, position: [-0.3, 0.85, 0]}
  - {name: ice, material: ice, radius: $radius, position: [0, 0.8, 0]}
  - {name: rubber, material: rubber, radius: $radius, position: [0.3, 0.75, 0]}
  - {name: steel, material: steel, radius: $radius, position: [0.6, 0.85, 0]}

obstacles:
  - {name: tank, shape: box, hollow: true, position: [0, 0.5, 0], size: [1.6, 1, 0.5], material: {restitution: 0.1, friction: 0.3}}

camera: {position: [0.35, 1.05, 2.35], target: [0, 0.5, 0]}
display: {labels: true, title: true}
