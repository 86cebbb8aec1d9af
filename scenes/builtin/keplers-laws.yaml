version: 1
title: Kepler's laws
topic: Gravitation
description: >
  A planet goes round an ellipse with the Sun at one focus. Gravity has no torque about the Sun, so
  the line between them sweeps equal areas in equal times. The year is 2π·√(a³/GM) =
  $($year / 86400; 0) days, whatever the eccentricity.
duration: 2 * $year
playback: 60 day
step: 1 h
gravity: [0, 0, 0]
gravitation: {}
flat: true

params:
  eccentricity: {value: 0.6, min: 0, max: 0.8, step: 0.05, label: Eccentricity e}
  axis: {value: 1 au, min: 0.7 au, max: 1.2 au, step: 0.05 au, label: Semi-major axis a}
  sun_mass: 1.989e30
  GM: 6.6743e-11 * $sun_mass
  year: 2 * pi * sqrt($axis^3 / $GM)

bodies:   # far larger than life, which does not change the orbit
  - {name: Sun, mass: $sun_mass, radius: 0.06 au, material: {look: glow}, color: "#ffc94d", marking: none}
  - name: planet
    mass: 5.972e24
    radius: 0.03 au
    material: ideal
    color: "#4da3ff"
    marking: none
    position: [$axis * (1 - $eccentricity), 0, 0]
    velocity: [0, sqrt($GM / $axis * (1 + $eccentricity) / (1 - $eccentricity)), 0]

camera: {position: [-0.6 au, 0, 4 au], target: [-0.6 au, 0, 0], orthographic: true}
display: {studio: dark, grid: false, strobe: $year / 12, swept_areas: Sun, plots: [planet.speed], title: true, clock: true}
