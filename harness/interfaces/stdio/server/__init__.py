"""The part of the stdio interface that runs inside a server, and so keeps to Python 3.9."""
