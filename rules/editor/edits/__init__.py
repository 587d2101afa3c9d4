"""What each edit does to the text of the files. Nothing here writes, or knows of the server."""
