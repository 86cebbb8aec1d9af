version: 1
title: Janssen's silo
topic: Matter in bulk
description: >
  Under a liquid, the floor would bear all that is poured in, which is the straight line. Grains press on
  the wall, and its friction holds them up. Once they are a few widths deep the floor's load levels off.
  In the end floor and wall together bear Nmg = about 39 N, and a rough wall bears about three quarters of it.
duration: 5
playback: 0.5

params:
  friction: {value: 0.5, min: 0, max: 0.8, step: 0.05, label: Friction of the wall}

materials:
  corn: {restitution: 0.2, friction: 0.5, look: plastic}
  wall: {look: glass, color: "#bfe3e0"}

pairs:
  - {a: corn, b: wall, restitution: 0.2, friction: $friction}

emitters:
  - name: grain
    rate: 100
    count: 400
    region: {position: [0, 0.62, 0], radius: 4.5 cm, length: 8 cm}
    body: {material: corn, radius: {min: 9 mm, max: 11 mm}, mass: 10 g, marking: none}
    gradient: {colors: ["#e0234e", "#f5761f", "#f5b81c", "#f4f0e2", "#10b3a3"]}

obstacles:
  - {name: floor, shape: plane}
  - {name: wall, shape: lathe, material: wall, profile: [[4.5 cm, 0], [4.5 cm, 0.66]]}

camera: {position: [0.2, 0.45, 1.3], target: [0, 0.33, 0]}
display:
  title: true
  plots: [{quantity: weight, body: floor, theory: "9.81 * min(t, 4)"}, wall.weight]
