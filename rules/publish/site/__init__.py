"""A Book to a Website, and a Website to MkDocs, to a preview, or to plain Markdown.

`website.lay_out` makes all that the site holds, with no site generator:

    blocks           the HTML of each block and entry, from the templates of the `theme`.
                     `tables`, `lists` and `recipes` prepare what those templates are given
    scripts          links the theme's JavaScript. `glossary` and `fight_script` add the game's
    colours          the book's colours, as CSS
    exports          the CSV and JSON files
    addresses        a path in the book to an address on the site
    lazy             puts off making each of these until it is read

`running` then runs MkDocs, and turns what it says into problems:

    adapter          our plugin, which gives MkDocs the `settings` and the `site_files`
    frame            one page from MkDocs, filled in for every entry of a collection
    search           the search index, made from each page's `sections`
    themed_pages, template_cache     keep what Material and Jinja made, for the next build
    mkdocs_internals all that relies on MkDocs' private parts

A Website has three other uses:

    plain            writes it as a Markdown project, for `build --pages`
    checking         finds what would stop MkDocs, for `check`
    preview          serves it, with `watching` and `notices`. `on_demand` writes each file of a
                     `preview_site` only when a browser asks for it
"""
