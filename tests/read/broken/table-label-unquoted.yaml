tables:
  levels:
    rows: n in 1..2
    row_label: {n}
    column_label: {m}–{m + 2}
    columns: m in 1..2
    cell: n + m
