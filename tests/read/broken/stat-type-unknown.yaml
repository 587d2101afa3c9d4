stats:
  size: {type: txt}
creatures:
  - {name: Rook, hd: 1, size: very small}
