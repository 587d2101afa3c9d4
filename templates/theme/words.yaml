# The theme's own words. To translate them, copy this file to templates/theme/words.yaml in your
# project and change what follows each colon. Any that you leave out stay in English.

# Tables
"yes": "yes"
"no": "no"
name: Name
value: Value
result: Result
chance: Chance

# Pages
bestiary: Bestiary
print: Print
ruling: Our ruling
claim: The claim
exactly: Exactly
holds: Holds
fails: No longer holds
undecided: Cannot be decided
no_odds: These hit dice give no odds.
