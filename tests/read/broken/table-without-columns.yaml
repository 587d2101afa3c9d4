tables:
  levels:
    rows: n in 1..6
