"""What commands show alike: the screen, cards and summaries, JSON, JUnit and Markdown."""
