creatures:
  - name: Rook
    hdd: 2
