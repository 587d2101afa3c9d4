lists:
  gear: {Torch: 1 cp, Rope: 1 sp}
