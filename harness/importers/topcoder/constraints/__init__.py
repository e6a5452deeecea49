"""Constraint sentences to claims, claims to facts about a signature, and facts to rules."""
