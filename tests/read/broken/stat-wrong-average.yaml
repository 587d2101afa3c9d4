creatures:
  - name: Puma
    hd: 4
    weapon: 9 (2d6)
