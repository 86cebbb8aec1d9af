version: 1
title: A cloud collapses
topic: Gravitation
description: >
  Boulders start at rest in a sphere of radius 1 km, fall together, and settle into an asteroid.
  A uniform cloud shrinks without changing shape, and would reach a point after the free-fall time,
  t = (π/2)·√(R³/2GM). It is half its size at (½ + 1/π)·t = about 2.3 hours.
duration: 7 h
playback: 30 min
step: 30 s
gravity: [0, 0, 0]
gravitation: {}

fills:
  - name: boulder
    count: 600
    region: {radius: 1 km}
    body: {radius: 30 m, marking: none, material: {density: 2700, restitution: 0.3, friction: 0.6, look: plastic}}
    gradient: {axis: radial, colors: ["#fff3c4", "#fff3c4", "#ffc94d", "#f5761f", "#e0234e", "#9b6cf0"]}

camera:
  position: [0, 800, 3600]
  target: [0, 0, 0]
  turntable: 6
  keyframes: [{time: 1.5 h}, {time: 5 h, position: [0, 330, 1500]}]
display: {studio: dark, grid: false, title: true, clock: true}
