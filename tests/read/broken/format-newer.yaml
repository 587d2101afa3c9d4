format: 2
spells: {}
