creatures:
  - {name: Human, hd: 2}
constants:
  sides: 20
