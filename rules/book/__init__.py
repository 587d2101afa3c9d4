"""A Game and a Manuscript to a Book: its tables, entries and pages. Nothing here writes a file.

Start at `assemble`, which takes the steps below. What it makes is in `model` (the Book and its
pages), `blocks` (what stands on a page) and `layout` (the parts of a stat block).

1. The data is computed, and its Markdown becomes HTML.

    catalogues       each collection, with `stat_blocks`, `stat_text` and `ratings`
    claims, glossary
    data_text        any text from the data. It uses `text` for the Markdown, `entry_links` for
                     names in tables, and `recipe_text` for what a browser will roll
    slots            holds the places of values in Markdown while it is converted

2. Each page's template is filled in, which gives a Draft.

    chapters         chooses the pages, and reads their `front_matter` and `snippets`
    pages            the `page_calls`, such as `table()`, with `page_entries` and `page_values`
    sandbox          runs Jinja, with `nesting` and `jinja_internals`. `metering` charges its work
                     to an `allowance`

3. Each `[[link]]` gets its address.

    wikilinks        finds a name among the `targets`, which `link_targets` lists for a book.
                     `rewriting` puts the addresses in, and `link_places` points at bad ones

4. Each Draft is converted to a Page, and the whole is checked.

    converter        Markdown to HTML, after `dialect` has rewritten it with `lines` and `marks`
    loose_links      mends the links that GitHub or Obsidian would have understood
    links, clashes   find links that lead nowhere, and files that would overwrite each other
    nav, mentions    the order of the pages, and what links to each entry

Other parts also use `exports` (entries as JSON and rows) and `prices` (coins in order of worth).

A *path* is where a page or file is in the book, such as "bestiary/wolf.md". An *address* is what a
link says. A *stock page* is one that the theme supplies where the project has none.
"""
