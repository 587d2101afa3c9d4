creatures:
  - {name: Ant, Giant, hd: 1, notes: {Lair: a damp, dark cave}}
