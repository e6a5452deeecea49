"""Reads constraints in English: sentences to claims, claims to facts, and facts to rules."""
