creatures:
  - name: Rook
    hd: 1
    description: *Very* cross
