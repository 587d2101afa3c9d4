# yaml-language-server: $schema=../.vscode/srdgen.schema.json
# A generator is a mechanic with "text". Each step is rolled once, however often the text names it.

constants:
  purse_dice: 2  # How many dice a new mudlark rolls for shillings.

mechanics:
  # The Mudlark in the bestiary is rolled with these too.
  new_score: 2d4 + 2
  new_breath: d4 + 2

  full_name:
    text: "{names().first} {names().last}"

  mudlark:
    title: Roll a mudlark
    steps:
      name: full_name()
      background: backgrounds()
      brawn: new_score()
      wits: new_score()
      nerve: new_score()
      breath: new_breath()
      spell: first_spells()
      purse: (purse_dice)d6
      weapon: background.weapon
      kit: background.kit
      hope: {label: Is looking for, formula: hopes()}
    text: |
      **{name}**, {background}. {background.description}

      Brawn **{brawn}**, Wits **{wits}**, Nerve **{nerve}**, Breath **{breath}**.
      Good at {background.knack}.

      **Carries:** {weapon} ({as_typed(weapon.damage)}), {kit}, and {purse} shillings.

      **Sings:** {spell}. {spell.description}

      **Is looking for:** {hope}.

roll_tables:
  names:
    - {first: Abel, last: Brill}
    - {first: Bryony, last: Cockle}
    - {first: Cuddy, last: Dabb}
    - {first: Dorcas, last: Fluke}
    - {first: Enoch, last: Gurnard}
    - {first: Hester, last: Limpet}
    - {first: Ike, last: Sprat}
    - {first: Kezia, last: Whelk}
  first_spells:
    title: First spells
    from: s in spells if s.verses == 1
  hopes:
    title: What you are looking for
    rows:
      - the door that your key fits
      - a brother, who only went back for the cat
      - the ledger with your debt in it
      - whoever left the sluice open
      - the ring that you threw off the pier
      - enough money to move somewhere very high up

lookups:
  rank:
    title: Rank by XP
    rows: {99 or less: Paddler, 100-299: Wader, 300-699: Old boot, 700+: Admiral of the mud}
