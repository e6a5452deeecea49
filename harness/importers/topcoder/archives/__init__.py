"""Tests that come apart from a statement: gettc folders and results pages."""
