"""A game: its frozen model, and the questions that go beyond one formula."""
