"""Shortens an input or an output for a card."""

from harness.model.content import Content
from harness.model.formatting import plural, shorten

_LEAST_LINES = 8
_LEAST_LINE_WIDTH = 66  # what a card's labels leave of 80 columns


def excerpt(content: Content, width: int) -> str:
    """Shows the first lines, about `width` characters in all, and says how much there is."""
    most_lines, line_width = max(_LEAST_LINES, width // 500), max(_LEAST_LINE_WIDTH, width // 100)
    most_bytes = 4 * most_lines * line_width
    start = content.read(most_bytes)
    lines = start.decode(errors="replace").rstrip().split("\n")
    if lines == [""]:
        return "(empty)"
    has_more = len(start) == most_bytes or (content.whole_size or 0) > len(start)
    shown = [shorten(line.rstrip(), line_width) for line in lines[:most_lines]]
    if has_more and len(lines) <= most_lines:  # the last line's end was not read
        shown[-1] = lines[-1][: line_width - 4] + " ..."
    if has_more or len(lines) > most_lines:
        shown.append(f"... ({plural(content.size(), 'byte')} in all)")
    return "\n".join(shown)
