site_name: Rulebook
docs_dir: templates/pages
theme:
  name: material
plugins:
  - srdgen
