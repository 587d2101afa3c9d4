# yaml-language-server: $schema=../.vscode/srdgen.schema.json
# The rules. Change a number here, and every page, table and card follows.

constants:
  save_die: 12      # The sides of the die that a save rolls.
  first_tide: 12    # The tide die starts with this many sides.
  last_tide: 4      # The sea is back when the tide die shrinks past this many sides.
  tide_slip: 2      # The tide die shrinks on this roll or less.
  first_move: 4     # The crew starts a fight on this or less, on a d6.
  turn_minutes: 10  # About how many minutes a turn lasts.

mechanics:
  save:
    title: Make a save
    inputs:
      score: {default: 7, min: 0, max: 20}
      footing: {default: even, choices: [firm, even, slippery]}
    steps:
      roll: >
        if footing == "firm" then lowest(2d(save_die))
        else if footing == "slippery" then highest(2d(save_die))
        else d(save_die)
    result: {formula: roll <= score, hidden: true}
    outcomes:
      - Saved: result
      - Failed: otherwise

  # This one repeats. It says what happens in one turn, and when to stop.
  tide:
    title: Run a whole tide
    inputs:
      sides: {default: first_tide, label: Tide die, choices: [4, 6, 8, 10, 12]}
    start: {die: sides}
    next:
      die: if d(die) <= tide_slip then die - 2 else die
    until: die < last_tide
    result: {formula: rounds, label: Turns}

fights:
  scrap:
    title: Scrap
    starts: if d6 <= first_move then 1 else 2
    tracks: {breath: creature.breath, brawn: creature.brawn}
    attacks: attacker.attacks
    target: if attack.blast then "all" else "first"
    damage: max(0, attack.damage - defender.armour)
    harm:
      breath: damage
      brawn: max(0, damage - defender.breath_left)
    out: lost.brawn > 0 and not save(defender.brawn_left)
    flees: side == 2 and 2 * fallen >= size and not save(creature.nerve)

tables:
  saves:
    title: Chance to save
    rows: score in 4..10
    columns:
      Slippery: chance(save(score, "slippery"))
      Even: chance(save(score))
      Firm: chance(save(score, "firm"))
    digits: 0

  time-left:
    title: How long have we got?
    rows: sides in last_tide..first_tide by 2
    row_title: Tide die
    row_label: d{sides}
    columns:
      Average turns: average(tide(sides))
      5 or more: chance(tide(sides) >= 5)
      10 or more: chance(tide(sides) >= 10)
      15 or more: chance(tide(sides) >= 15)
    digits: 0
