# The book's title, language, logo and colours are in the "game" section of data/.
site_name: Rulebook
docs_dir: templates/pages
use_directory_urls: false

theme:
  name: material

plugins:
  - srdgen

# Every page is a chapter, from A to Z. To choose their order, remove the "#" from these lines
# and list them all. The printed rulebook follows this too.
# nav:
#   - Home: index.md
