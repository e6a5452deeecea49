"""Finds the rules that every stored input obeys, where the problem does not state them all."""
