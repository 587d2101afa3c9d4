# Small Town Gothic: the rule, and the numbers that it is made of.

constants:
  sides: 12             # the die that everyone rolls
  option_sides: if sides == 20 then 12 else 20    # the other die, which the book compares with it
  step: 3               # scores to a level
  unopposed: 21         # the world's score, when nobody resists
  stat_die: 6           # a creature rolls one of these for each HD
  small_top: ceil(18 / step) * step    # the highest score on the small chart
  full_top: ceil(72 / step) * step     # the highest score on the full chart
  levels: full_top / step
  human_strength: round(average(creature("Human").strength))
  # The book's words for the rounding in "target" below. They follow if you change it.
  rounding: >
    if all(target(a, b) == round(sides * a / (a + b)) for a in 1..6 for b in 1..8)
      then "rounded to the nearest whole number, with halves going up"
    else if all(target(a, b) == floor(sides * a / (a + b)) for a in 1..6 for b in 1..8)
      then "rounded down"
    else if all(target(a, b) == ceil(sides * a / (a + b)) for a in 1..6 for b in 1..8)
      then "rounded up"
    else "adjusted as the chart shows"

rulings:
  halves:
    says: >
      A target is {rounding}. The ratio falls on an exact half in
      {count((x - floor(x) == 1/2 where x = sides * ratio(a, b)) for a in 1..levels for b in 1..levels)}
      of the full chart's {levels * levels} cells.
  lowest_target:
    value: 0
    says: >
      The lowest target is {lowest_target}, and there is no highest: a roll can be hopeless, or
      certain. A score of {step} needs {contest(step, full_top).target} against {full_top}, and a
      score of {full_top} needs {contest(full_top, step).target} against {step}.
  past_the_chart:
    says: >
      For a score past {full_top}, work the target out from the ratio. A score of 90 against 30
      needs {contest(90, 30).target}.
  stat_list:
    says: >
      The Small Town Gothic post names no full list of stats. This book uses the two that it
      mentions, strength and speed, and a fight compares strength.
  rolled_once:
    says: A creature rolls its stats once, when it is met, and keeps them.
  turn_order:
    says: >
      The sides take turns, and the one that started the fight goes first. A creature is out at
      0 HP.

mechanics:
  contest:
    title: Contest
    description: One score acts against another. In a fight, a success deals what the die shows.
    inputs:
      actor: {label: Acting score, min: 1}
      reactor: {label: Reacting score, min: 1, default: unopposed}
      die: {label: Sides of the die, type: number, min: 2, default: sides}
    steps:
      a: {label: Acting level, formula: ceil(actor / step)}
      b: {label: Reacting level, formula: ceil(reactor / step)}
      target: max(lowest_target, round(die * a / (a + b)))
      roll: d(die)
      success: {formula: roll <= target, hidden: true}
      damage: if success then roll else 0
    result: {formula: success, hidden: true}
    outcomes:
      - Success: success
      - Failure: otherwise

  # The rest only keep the tables short.
  target:
    title: Target by level
    inputs: {a: , b: , die: sides}
    result: contest(a * step, b * step, die).target
  ratio:
    title: True odds by level
    inputs: {a: , b: }
    result: a / (a + b)
  error:
    title: Gap between a target and the true odds
    inputs: {a: , b: , die: sides}
    result: abs(target(a, b, die) / die - ratio(a, b))
  exact_cells:
    title: Cells that match the true odds
    inputs: {die: , size: }
    result: count(error(a, b, die) == 0 for a in 1..size for b in 1..size)
  largest_error:
    title: Largest gap on the full chart
    inputs: {die: }
    result: max(error(a, b, die) for a in 1..levels for b in 1..levels)

stats:
  hd: {label: HD, type: hit dice}
  strength: hit_dice(hd, stat_die)
  speed: hit_dice(hd, stat_die)

fights:
  melee:
    title: Melee
    inputs: {die: sides, hp: die / 2, foe_hp: hp}
    hit_points: if side == 1 then hp else foe_hp
    damage: contest(attacker.strength, defender.strength, die).damage

screens:
  Small Town Gothic: [full-chart, gothic/summary.md]
