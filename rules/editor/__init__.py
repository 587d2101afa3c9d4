"""`srdgen edit`: a server on this computer, through which a browser edits the project's files.

    server      listens on two ports: one for the editor, and one for the book beside it
    guard       lets nobody else in
    routes/     what the browser can ask for, with a module for each of its views
    session     the open project, which every route is given
    edits/      what each edit does to the text of the files
    entries/    entries as the grid and the form show and change them
    texts/      merges, outlines and completes the files that are edited as text
    files       the only writer, with `allowed` to say where and `history` to take it back
    typed_text  tidies the names and text that come from the browser
    workers     processes for all that evaluates formulas, so that none can freeze the editor
    preview     keeps the book up to date in one of those

The browser's side is in `templates/editor/`.
"""
