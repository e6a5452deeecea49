"""Thin converters from each outside form to a `Document` of plain lines."""
