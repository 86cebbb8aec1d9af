version: 1
title: The Brazil nut effect
topic: Grains and piles
description: >
  The big ball starts at the bottom, and is as dense as the rest. Each shake throws everything up,
  and small grains slip into the space beneath it, so it climbs to the top.
duration: 14

materials:
  nut: {restitution: 0.3, friction: 0.5, look: plastic}

bodies:
  - {name: big, material: nut, color: "#e0234e", radius: 4.5 cm, position: [0, 9.6 cm, 0]}

fills:
  - name: grain
    count: 400
    region: {position: [0, 0.27, 0], size: [0.3, 0.44, 0.1]}
    body: {material: nut, radius: {min: 10 mm, max: 13 mm}, marking: none}
    gradient: {colors: ["#2450d8", "#10b3a3", "#f4f0e2", "#f5b81c"]}

obstacles:
  - {name: box, shape: box, hollow: true, position: [0, 0.3, 0], size: [0.3, 0.5, 0.1], shake: {amplitude: [0, 2.5 cm, 0], frequency: 5 Hz}}

camera: {position: [0.3, 0.4, 1], target: [0.1, 0.27, 0]}
display: {plots: [big.y], title: true}
