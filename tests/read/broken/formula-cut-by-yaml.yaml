mechanics:
  hit:
    steps: {s: max(0, d6), t: 1}
    result: s + t
