"""Maps the text of an input to named values and back, by a format that is stated or inferred."""
