"""Checks a problem: its cases, its reference, and each solution against how it is filed."""
