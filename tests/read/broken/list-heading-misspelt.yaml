lists:
  gear:
    - {Name: Torch, Cost: 1 cp}
    - {Name: Rope, Cost: 1 sp}
    - {Name: Pole, Cots: 2 cp}
