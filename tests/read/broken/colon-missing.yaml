creatures:
  - name: Rook
    hd 1
    speed: 2
