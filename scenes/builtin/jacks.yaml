version: 1
title: A heap of jacks
topic: Grains and piles
description: >
  Each jack is one rigid body made of seven spheres. They tumble, hook into each other and come to
  rest in a loose heap, where plain balls of the same material would roll away.
duration: 3
playback: 0.4
sound: true

materials:
  toy: {restitution: 0.3, friction: 0.5, look: plastic}

fills:
  - name: jack
    count: 50
    region: {position: [0, 0.36, 0], size: [0.31, 0.7, 0.31]}
    random_orientation: true
    palette: ["#2450d8", "#10b3a3", "#f5b81c", "#f5761f", "#e0234e"]
    body:
      material: toy
      radius: 1.6 cm
      spheres:
        - {offset: [0, 0, 0]}
        - {for: {arm: [-3 cm, 3 cm]}, offset: [$arm, 0, 0]}
        - {for: {arm: [-3 cm, 3 cm]}, offset: [0, $arm, 0]}
        - {for: {arm: [-3 cm, 3 cm]}, offset: [0, 0, $arm]}

obstacles:
  - {name: floor, shape: plane}

camera:
  position: [0, 0.6, 1.4]
  target: [0, 0.33, 0]
  turntable: 5
  keyframes: [{time: 0.8, position: [0, 0.48, 0.9], target: [0, 0.04, 0]}]
