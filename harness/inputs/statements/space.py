"""The inputs that a statement allows: a format that fits the samples, with its names and rules."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product
from typing import Any, NamedTuple

from harness.errors import InputError
from harness.files.quantities import parse_memory, parse_seconds
from harness.inputs.rules.constraints import violation, within_total
from harness.inputs.rules.expressions import needs_of
from harness.inputs.rules.table import Constraint, combined, rules_for
from harness.inputs.sentences.chains import Fact, chains_in
from harness.inputs.sentences.glossary import in_english
from harness.inputs.sentences.hints import Hints, Topic
from harness.inputs.sentences.reader import names_of, read
from harness.inputs.space import InputSpace
from harness.inputs.statements.judging import stated_limits, stated_tolerance
from harness.inputs.statements.markup import plain_text
from harness.inputs.statements.naming import Key, naming_of, new_names
from harness.inputs.statements.outline import EVERY, NAME, Outline
from harness.inputs.text_format.codec import TextCodec
from harness.inputs.text_format.inference import fitting_formats
from harness.inputs.text_format.notation import INT, Format
from harness.inputs.text_format.reader import Lines, read_tests
from harness.inputs.text_format.space import small_samples, with_format
from harness.model.types import Parameter, Type, Value

Tests = list[dict[str, Value]]
_MOST_FORMATS = 120  # a single small sample fits many, and the right one may be far from simplest
_COST_WEIGHT = 0.7  # of how simple a format is, against how well the statement fits it
_LEFT_OF_CHAINS = r" ?\((?:\W|and|och)*\)|(?<=\()(?:[ ,;]|and )+"
_LIMITS: dict[str, tuple[str, Callable[[str], float]]] = {
    "time": ("seconds", parse_seconds),
    "memory": ("memory_bytes", parse_memory),
}
_LONGEST_STATEMENT = 1_000_000  # characters, with its markup


class _Candidate(NamedTuple):
    score: float
    format: Format
    keys: dict[str, Key]


def readings(space: InputSpace, inputs: Sequence[Any], statement: str = "") -> Iterator[InputSpace]:
    """Yields the ways to read a problem's inputs, the likeliest first, and at least one."""
    if not isinstance(space.codec, TextCodec) or (space.obstacle and not space.refitted):
        yield space
        return
    if len(statement) > _LONGEST_STATEMENT:
        raise InputError(f"a statement has at most {_LONGEST_STATEMENT:,} characters")
    samples = small_samples(inputs)
    formats = fitting_formats(samples) if space.refitted else iter([(space.codec.format, 0.0)])
    spaces: Iterator[InputSpace]
    if statement.strip() and samples:
        outline = Outline(plain_text(statement))
        first = islice(formats, _MOST_FORMATS)
        found = (_candidate(format, cost, samples, outline) for format, cost in first if format)
        best_first = sorted(filter(None, found), key=lambda each: -each.score)
        spaces = (_read_space(space, each, samples, outline) for each in best_first)
    else:
        spaces = (with_format(space, each, {}) for each, _ in formats if each and space.refitted)
    yield with_limits(next(spaces, space), statement)
    yield from (with_limits(each, statement) for each in spaces)


def _candidate(
    format: Format, cost: float, samples: list[Lines], outline: Outline
) -> _Candidate | None:
    if not (tests := _tests(format, samples)):
        return None
    keys, score = naming_of(format, tests, outline)
    return _Candidate(score - _COST_WEIGHT * cost, format, keys)


def _tests(format: Format, samples: list[Lines]) -> Tests:
    names, tests = [each.name for each in format.parameters()], []
    for sample in samples:
        with suppress(InputError):  # a stated format need not fit them all
            found = read_tests(format, sample)
            tests += [dict(zip(names, args)) | {format.counter: len(found)} for args in found]
    return tests


def _read_space(
    space: InputSpace, candidate: _Candidate, samples: list[Lines], outline: Outline
) -> InputSpace:
    """Adds the statement's rules to the space. The user's own names and rules stay as they are."""
    _, format, keys = candidate
    if space.refitted:
        strings = {
            e for e, key in keys.items() if key in outline.names and outline.names[key].is_string
        }
        names = new_names(format, keys)
        format, keys = format.renamed(names, strings), {names[e]: key for e, key in keys.items()}
    counter = [Parameter(format.counter, Type("long"))] if format.counter else []
    reader = _RuleReader([*counter, *format.parameters()], keys, _tests(format, samples), outline)
    for sentence in outline.layout:
        reader.take(sentence, describes_layout=True)
    for sentence in outline.constraints + outline.orders:
        reader.take(sentence, describes_layout=False)
    reader.take_loosest_bounds()
    reader.take_edges(format)
    rules = {
        e: within_total(reader.rules[e], t) for e, t in reader.types.items() if e in reader.rules
    }
    rules = {name: rule for name, rule in rules.items() if name not in space.stated}
    space = with_format(space, format, rules)
    return replace(space, read=rules, unchecked_constraints=tuple(dict.fromkeys(reader.unread)))


class _RuleReader:
    """Gathers the rules that the samples obey, and the sentences that say more than those."""

    def __init__(
        self, parameters: list[Parameter], keys: Mapping[str, Key], tests: Tests, outline: Outline
    ) -> None:
        self.rules: dict[str, Constraint] = {}
        self.unread: list[str] = []
        self.types = {each.name: each.type for each in parameters}
        self._names = names_of(parameters, [])
        self._keys, self._tests, self._outline = keys, tests, outline

    def take(self, sentence: str, describes_layout: bool) -> None:
        # A name may stand for several fields, as l does in the queries "1 l r x" and "2 l r".
        if (sentence.endswith(":") or " " not in sentence) and not chains_in(sentence)[0]:
            return
        texts = list(dict.fromkeys(self._renamed(sentence, variant) for variant in range(4)))
        hints = [read(text, self._names).hints for text in texts]
        kept = [self._assume(fact) for each in hints for fact in each.likely_rules]
        are_kept = all(kept)
        if are_kept and hints[0].is_formula:
            return
        if not describes_layout or not are_kept or not hints[0].has_read_chains:
            self.unread.append(texts[0])
        elif Topic.RESTRICTION in hints[0].topics:
            self.unread.append(re.sub(_LEFT_OF_CHAINS, "", chains_in(texts[0])[1]))

    def take_loosest_bounds(self) -> None:
        """Bounds the numbers that only the story or the subtasks do, each by its loosest bound."""
        chains = (e for sentence in self._outline.elsewhere for e in chains_in(sentence)[0])
        texts = (self._renamed(" ".join(chain), 0) for chain in chains if "<" in chain[1])
        facts = [fact for text in texts for fact in read(text, self._names).hints.likely_rules]
        for name, (key, loosest) in product(self.types, {"min": min, "max": max}.items()):
            bounds = [e.value for e in facts if e[:2] == (name, key) and isinstance(e.value, int)]
            if bounds and not self.rules.get(name, Constraint()).has(key):
                self._assume(Fact(name, key, loosest(bounds)))

    def take_edges(self, format: Format) -> None:
        """Takes lines "u v" of nodes for a tree or a graph, which the story alone may say."""
        story = Hints(in_english(" ".join(self._outline.text.split())), ())
        for block in format.blocks:
            columns = [each.name for each in block.fields if each.kind == INT and not each.is_array]
            if block.choice or not block.is_run or len(columns) < 2:
                continue
            tails, heads = columns[:2]
            lasts = [self.rules.get(each, Constraint()).max for each in (tails, heads)]
            is_sparse = str(block.count) == str(lasts[1]).removesuffix("-1") + "-1"
            if not needs_of(lasts[1]):
                continue
            if is_sparse and self._assume(Fact(heads, "tree", tails)):
                self._settle_connection()
                return  # any pairs that follow are queries
            is_graph = Topic.NETWORK in story.topics and Topic.DISTINCT not in story.denied
            are_nodes = lasts[0] == lasts[1] or heads in needs_of(lasts[0])
            if is_graph and are_nodes and self._assume(Fact(heads, "graph", tails)):
                if Topic.CONNECTED_GRAPH in story.topics and self._assume(
                    Fact(heads, "connected", True)
                ):
                    self._settle_connection()
                return

    def _settle_connection(self) -> None:
        """Drops from the unread sentences those that only call the edges a tree or connected."""
        for sentence in list(self.unread):
            hints = read(sentence, self._names).hints
            is_said = {Topic.TREE, Topic.CONNECTED_GRAPH} & hints.topics
            if is_said and not (hints.numbers or " and " in in_english(sentence)):
                self.unread.remove(sentence)

    def _assume(self, fact: Fact) -> bool:
        """Adds a rule if no sample breaks it, and says whether it did."""
        rule = combined(
            self.rules.get(fact.name, Constraint()), Constraint(**{fact.key: fact.value})
        )
        if fact.key not in rules_for(self.types[fact.name]):
            return False
        if any(violation({fact.name: rule}, test) for test in self._tests):
            return False
        self.rules[fact.name] = rule
        return True

    def _length_of_only_string(self) -> str:
        strings = [name for name, type in self.types.items() if type == Type("String")]
        return f"len({strings[0]})" if len(strings) == 1 else ""

    def _renamed(self, sentence: str, variant: int) -> str:
        """Writes each name as a rule would: a[i] for a_i, and for u where it is a column."""

        def spelled(found: re.Match[str]) -> str:
            word, subscript = found[1], (found[2] or "").strip("_()")
            key = self._outline.name(word, bool(subscript)) or (word, False)
            fields = [name for name, each in self._keys.items() if each == key]
            if not fields and subscript:  # x_i may stand for each of x1 and x2
                return ", ".join(e for e in self.types if re.fullmatch(rf"{word}\d", e)) or found[0]
            is_length = key in self._outline.names and word in self._outline.counts
            if not fields and (is_length or (len(self.types) == 1 and word in ("n", "N"))):
                return self._length_of_only_string() or found[0]  # "a string of n characters"
            is_article = word in "aA" and re.match(
                r" (?!and |or |is )[a-z]{2}", sentence[found.end() :]
            )
            if not fields and subscript.startswith(EVERY):
                return f"{word}_i"
            if not fields or (is_article and not subscript):
                return found[0]
            name = fields[min(variant, len(fields) - 1)]
            depth = self.types[name].depth
            is_any = re.fullmatch(rf"{EVERY}.*|[ijk]|[a-z](, ?)?[a-z]", subscript)
            if depth and subscript and not is_any:
                return (
                    f"{name}[{subscript}]"
                    if re.match(" ?[!<=>]", sentence[found.end() :])
                    else name
                )
            is_compared = re.search(r"[<>=]|\u2208", sentence)
            index = "[j]" if (subscript, depth) == ("j", 1) else "[i][j]"[: 3 * depth]
            return name + index if subscript or is_compared else name

        return NAME.sub(spelled, sentence)


def with_limits(space: InputSpace, statement: str) -> InputSpace:
    """Adds the statement's limits and tolerance to the lines that may be kept in problem.yaml."""
    lines = []
    with suppress(InputError):  # such as 0 seconds
        if limits := stated_limits(statement):
            parsed = {_LIMITS[key][0]: _LIMITS[key][1](text) for key, text in limits.items()}
            space = replace(space, limits=parsed)
            lines.append(f"limits: {{{', '.join(map(': '.join, limits.items()))}}}")
    if tolerance := stated_tolerance(statement):
        kinds = (f"{kind}: {error:.0e}" for kind, error in tolerance._asdict().items() if error)
        lines.append(f"tolerance: {{{', '.join(kinds)}}}")
    return replace(space, statement=statement, preamble=tuple(lines))
