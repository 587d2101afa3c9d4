creatures:
  - {name: Rook, hd: -2}
