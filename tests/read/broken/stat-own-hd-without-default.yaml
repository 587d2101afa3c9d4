creatures:
  - name: Puma
    hd: 4
    weapon: 5 HD
