"""A failure's card, cut to fit a terminal."""

import pytest
from rich.cells import cell_len

from harness.reports.cards import clipped


@pytest.mark.parametrize("character", ["x", "\u554f"])
def test_a_clipped_text_fits_by_cells(character):
    lines = clipped(f"{character * 300}\n\n" * 9, 12, 60).split("\n")
    assert (len(lines), max(map(cell_len, lines))) == (12, 60)
