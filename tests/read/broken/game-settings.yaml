game:
  paper: A3
  language: French
  colour: #aa0000
  accent: grean
  titel: Mine
