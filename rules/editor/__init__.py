"""`srdgen edit`: a server on this computer, through which a browser edits the project's files."""
