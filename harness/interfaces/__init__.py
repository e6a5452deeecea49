"""The ways in which a solution is asked for an answer, and how its problem is found."""
