format: 1

game:
  title: My Game

constants:
  sides: 6    # How many sides each of the two dice has.

# Change this roll, or add others beside it.
mechanics:
  test:
    inputs:
      bonus: {default: 0, min: -10, max: 10}
      target: {default: 8, min: 2, max: 20, label: Target number}
    steps:
      total: 2d(sides) + bonus
    result: {formula: total >= target, hidden: true}
    outcomes:
      - Success: result
      - Failure: otherwise

tables:
  test-odds:
    title: Chance of success
    rows: target in 4..12 by 2
    columns: bonus in 0..3
    cell: chance(test(bonus, target))
    digits: 0

# To add creatures, remove the "#" from these lines, or use "srdgen import".
# stats:
#   hd: {label: HD, type: hit dice}
# creatures:
#   - name: Wolf
#     hd: 2
