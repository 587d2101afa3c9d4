"""Files to a Game, or to a list of problems with their places."""
