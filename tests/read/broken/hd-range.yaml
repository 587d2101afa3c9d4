creatures:
  - name: Hydra
    hd: 3 to 7*
  - name: Wisp
    hd: Special
