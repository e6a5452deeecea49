"""The keys of `constraints`. Each is one class, and `table.py` lists them all."""
