creatures:
  - name: Puma
    hd: 4
    strenght: 5d6
