mechanics:
  hit:
    setps: {roll: d20}
    reslt: roll
