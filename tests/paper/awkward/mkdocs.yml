site_name: Awkward
docs_dir: templates/pages
nav:
  - index.md
  - The first part, whose name is long enough to need a second line:
      - markdown.md
      - Deeper:
          - html.md
  - tables.md
  - roller.md
  - Elsewhere: https://example.com/
