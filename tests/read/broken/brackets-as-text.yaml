creatures:
  - name: Rook
    hd: 1
    description: [to do]
