creatures:
  - name: Puma
    hd: 4
    weapon: 2-7
