mechanics:
  hit:
    steps: {roll: d20}
