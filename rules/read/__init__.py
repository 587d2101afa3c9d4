"""Files to a Game and a Manuscript, or to a list of problems with their places.

Reading goes on past a problem wherever it can, so that one run reports them all.

`project.read_game` reads the data, in these steps:

    data_folder      finds the files with `folders`, decodes them with `files`, and holds
                     them to `limits`
    tree             parses each into text, lists and mappings that know their places, and
                     `yaml_syntax` explains a file that is not YAML
    project          merges the files' sections. `other_sections` sorts out the unknown ones
    reader           turns nodes into text, formulas and records, and collects the problems.
                     It uses `keys` (every key of the format), `inline_mappings` and `named_files`

Each section then has a module, which is given the `Reader`:

    collections      with `declared_fields`, `entries`, `field_values` and `list_items`
    mechanics        with `inputs` and `repetition`; also constants and rulings
    lookups, roll_tables     with `cells` and `row_keys`
    printing         with `lengths`
    settings         the `game` section
    claims, decks, fights, glossary, ladders_and_lists, rating, screens, sheets, tables

`manuscript.read_manuscript` reads the rest of the book:

    site_settings    mkdocs.yml, loaded by `mkdocs_yaml`. `safe_code` says what a stranger's may run
    page_files       the pages and files that are published
    words            the theme's words

Other parts also use:

    locate           where a project is, and the names of its folders
    slugs            addresses and file names
    schema           the format as a JSON Schema, which `schema_files` writes for text editors
    revisions        a project as it was at a git revision
"""
