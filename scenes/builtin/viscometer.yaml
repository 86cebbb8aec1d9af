version: 1
title: A falling-ball viscometer
topic: Fluids
description: >
  Steel balls sink through glycerine. Almost at once Stokes's drag, 6πηrv, balances weight less
  buoyancy, and the speed settles at 2r²g(ρ − ρ′)/9η. The ball of radius 2 mm sinks at
  $(2e3 * 0.002^2 * 9.81 * (7850 - 1260) / (9 * $viscosity); 1) mm/s, and the one of 1 mm at a quarter
  of that, $(2e3 * 0.001^2 * 9.81 * (7850 - 1260) / (9 * $viscosity); 1) mm/s.
duration: 3
playback: 0.3

params:
  viscosity: {value: 1.41 Pa*s, min: 0.8 Pa*s, max: 4 Pa*s, step: 0.01 Pa*s, label: Viscosity η}

fluids:
  - {name: glycerine, density: 1260, viscosity: $viscosity, level: 7.5 cm, color: "#f7b52a"}

bodies:
  - {for: {r: 1..3}, name: $r mm, material: steel, radius: $r * 1 mm, position: [($r - 2) * 1.5 cm, 7 cm, 0]}

obstacles:
  - {name: jar, shape: box, hollow: true, position: [0, 4 cm, 0], size: [6 cm, 8 cm, 2.5 cm], material: {restitution: 0.1, friction: 0.3}}

camera: {position: [2.5 cm, 6.5 cm, 18 cm], target: [0, 4.2 cm, 0]}
display: {trails: 3 s, labels: true, plots: [1 mm.speed, 2 mm.speed, 3 mm.speed], title: true, clock: true}
