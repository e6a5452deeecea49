import html

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from harness.importers.topcoder.grammar.markdown import escaped

WORDS = """\
# Words

Count the words.

## Definition

Class `Words`, with the method `int count(String[] words, int k)`.

## Notes

- Be kind.

## Constraints

- k is odd.
- k is small.

## Examples

### Example 0

```
words: ["ab",
        "cd"]
k: 1
returns: 12
```

That is plain.
"""


def test_every_form_gives_the_same_markdown(sample, form, read):
    lists = {"notes": ("Be kind.",), "constraints": ("k is odd.", "k is small.")}
    assert read(form(sample(examples=[((["ab", "cd"], 1), 12)], **lists))).statement == WORDS


@given(st.text("ab1 *_`~$\\<>&;#[]()!:|=+-/", min_size=1, max_size=12).filter(str.strip))
def test_markdown_shows_escaped_text_as_it_was(text):
    rendered = MarkdownIt().enable("strikethrough").renderInline(escaped(text))
    assert "<" not in rendered
    assert html.unescape(rendered) == " ".join(text.split())


@pytest.mark.parametrize("line", ["# a", "> a", "---", "===", "+", "[a]: b", "```"])
def test_a_line_of_prose_stays_a_paragraph(line):
    assert MarkdownIt().render(escaped(line)).startswith("<p>")


def test_a_figure_keeps_its_spacing(sample, read):
    figure = " +--+\n |  |```\n +--+"
    texts = [sample(story=f"Look at it:\n{figure}\nCount the walls.").arena_text()]
    texts += [sample(story=f"Look at it:<pre>{figure}</pre>Count the walls.").arena_html()]
    for text in texts:
        assert f"Look at it:\n\n````\n{figure}\n````\n\nCount the walls." in read(text).statement


def test_a_wrapped_sentence_is_joined_and_the_code_around_is_left_out(sample, read):
    story = "Count the words " + "again and " * 12 + "again."
    text = f"#include <map>\n/*\n{sample().fileedit_text()}*/\nint main() {{}}\n"
    assert f"\n\n{story}\n\n" in read(sample(story=story).wrapped_comment()).statement
    assert read(text).statement == read(sample().fileedit_text()).statement


def test_a_picture_is_named_by_its_address(sample, read):
    story = 'See <img src="https://example.org/contest/problem/Words/1.png"><img src="clear.gif">'
    statement = read(sample(story=story).arena_html()).statement
    assert "See (figure: https://example.org/contest/problem/Words/1.png)\n" in statement


def test_a_numbered_list_stays_one(sample, read):
    page = sample(story="Do this:<ol><li>Look.</li><li>Count.</li></ol>").arena_html()
    assert "Do this:\n\n1. Look.\n\n2. Count.\n" in read(page).statement
