"""What a sentence hints at, where it cannot be read as rules."""

from collections.abc import Iterable, Sequence

from harness.inputs.sentences.chains import Fact


class Hints:
    def __init__(
        self, sentence: str, names: Iterable[str], likely: Sequence[Fact | None] = (None,)
    ) -> None:
        self.likely_rules = [fact for fact in likely if fact]
        self.is_formula = all(likely)  # the likely rules say all that it does
