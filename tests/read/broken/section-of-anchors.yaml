birds: &bird {hd: 1}
creatures:
  - {<<: *bird, name: Rook}
