version: 1
title: The Brazil nut effect
topic: Grains and piles
description: >
  The big ball starts at the bottom, and is as dense as the rest. Each shake throws everything up,
  and small grains slip into the space beneath it, so it climbs to the top.
duration: 10

materials:
  nut: {restitution: 0.8, friction: 0.3, look: plastic}

bodies:
  - {name: big, material: nut, color: "#e0234e", radius: 3.2 cm, position: [0, 10 cm, 0]}

fills:
  - name: grain
    count: 330
    region: {position: [0, 0.3, 0], size: [0.24, 0.48, 0.07]}
    body: {material: nut, radius: {min: 10 mm, max: 13 mm}, marking: none}
    gradient: {colors: ["#2450d8", "#10b3a3", "#f4f0e2", "#f5b81c"]}

obstacles:
  - {name: box, shape: box, hollow: true, position: [0, 0.3, 0], size: [0.24, 0.5, 0.07], shake: {amplitude: [1.5 cm, 4.5 cm, 0], frequency: 4 Hz}}

camera: {position: [0.15, 0.42, 1.2], target: [0, 0.31, 0]}
display: {plots: [big.y], title: true}
