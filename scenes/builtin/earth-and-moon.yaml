version: 1
title: The Earth and the Moon
topic: Gravitation
description: >
  Real masses at their real distance, on circles about their common centre of mass. Kepler's third law
  gives the month: 2π·√(d³/G(M + m)) = $(2 * pi * $distance / $speed / 86400; 1) days. The Earth moves
  too, on a circle of radius d·m/(M + m) = $($distance * $share / 1000; 0) km.
duration: 56 day
playback: 3 day
step: 20 min
gravity: [0, 0, 0]
gravitation: {}

params:
  G: 6.6743e-11
  earth_mass: 5.972e24
  moon_mass: 7.342e22
  distance: {value: 384400 km, min: 200000 km, max: 500000 km, step: 100 km, label: Distance d}
  share: $moon_mass / ($earth_mass + $moon_mass)
  speed: sqrt($G * ($earth_mass + $moon_mass) / $distance)   # of one about the other
  enlarge: 8   # 1 gives their true sizes

bodies:
  - name: Earth
    mass: $earth_mass
    radius: $enlarge * 6371 km
    material: ideal
    color: "#2f7de1"
    position: [-$share * $distance, 0, 0]
    velocity: [0, 0, $share * $speed]
    angular_velocity: [0, 1 rev / 23.934 h, 0]
    marking: none
  - name: Moon
    mass: $moon_mass
    radius: $enlarge * 1737 km
    material: {look: matte, color: "#d9d6cf"}
    position: [(1 - $share) * $distance, 0, 0]
    velocity: [0, 0, ($share - 1) * $speed]
    angular_velocity: [0, $speed / $distance, 0]   # so it keeps one face to the Earth

camera: {position: [0, 550000 km, 830000 km], target: [0, -65000 km, 0]}
display: {studio: dark, grid: false, trails: 26 day, labels: true, title: true, clock: true}
