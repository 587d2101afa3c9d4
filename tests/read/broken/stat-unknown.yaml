creatures:
  - name: Puma
    hd: 4
    lair: a ledge
