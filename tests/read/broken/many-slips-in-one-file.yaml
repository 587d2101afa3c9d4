creatures:
  - name: Rook
    hd: 0
    description: Bite: 1d6
  - name: Crow
    hd: 1
    description: *Very* cross
    sped: 3
