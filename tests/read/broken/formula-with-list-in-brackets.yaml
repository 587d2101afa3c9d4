mechanics:
  hit:
    steps: {s: d[1, 2]}
    result: s
