format: 1
game:
  title: Rooks & "Ravens" <i>
  colour: gold
  logo: logo.svg
  versus: duel(first.might + first.weapon, second.guard)

rulings:
  ties: {says: A tie goes to the *quibbler*.}

mechanics:
  duel:
    inputs: {blow: , guard: blow / 2, bold: false}
    steps:
      roll: if bold then 2d6kh1 else d6
    result: roll + blow - guard
    outcomes:
      - Wound: result >= 3
      - Graze: otherwise
  share:
    inputs: {heirs: 0}
    result: d6 / heirs

stats:
  hd: {label: HD, type: hit dice}
  might: hit_dice(hd, 6)
  guard: 3
  weapon: {default: d4, rolled: each use}

creatures:
  - name: "<b>Rook</b> | {{ 7*7 }} </title><script>alert(1)</script>"
    hd: 2
    tags: ['<i>"odd"']
    description: Sly <script>alert(2)</script> and *quick*.
    notes: {<u>Lair: <img src=x onerror=alert(3)>}
  - {name: Loup-garou géant, hd: 3+1, tags: [night], image: logo.svg}
  - {name: Леший, hd: 1/2, tags: [night]}
  - {name: 河童, hd: 10, guard: 5}
  - {name: גמד, hd: 2}

difficulties:
  ladder: {Easy: 2, "Hard, very": 5}

tables:
  odds:
    rows: need in ladder
    columns: bonus in -1..1
    cell: chance(d6 + bonus >= need)
  blows:
    for_each: creature
    rows: n in 1..2
    columns:
      Chance: chance(creature.might > n * 4)

lists:
  gear:
    - {Name: Tinderbox, Cost: =1+1}

roll_tables:
  weather: {roll: 2d6, rows: {2-4: Fog, 5-9: Drizzle, 10-12: Storm}}
