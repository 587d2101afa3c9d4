tables:
  levels:
    rows: 1..6
    columns: {N: n}
    digits: two
    show: percentage
