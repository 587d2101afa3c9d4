creatures:
  - name: Rook
    hd: 1  # a real comment
    description: Guards door #3
