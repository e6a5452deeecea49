"""What a sentence hints at, where it cannot be read as rules: its topics, numbers and quotes."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum
from functools import cache, cached_property

from harness.inputs.sentences.alphabets import characters_in
from harness.inputs.sentences.chains import Fact, chains_in


class Topic(Enum):
    """What a sentence may be about, each with the words that show it."""

    # Numbers and lengths.
    ORDER = (
        r"between (?![-\d'\"])|between [-\d,]+ and (?![-\d])|less|greater|small|larg|exceed|longer"
        r"|shorter|(more|fewer) (\w+ )?than|at (most|least) (?!\d|one|two)| [<>]=? "
        r"|index|indices|inside|within|before|after|positive (length|area)|correspond"
    )
    STRICT = r"[-+] ?1\b|minus|strictly|exclusive|than (?!or )|<(?!=)|differ|distinct|positive"
    INDEX = r"\b[nm]\b|index|tree|graph|vert|node|edge|\d and (\(?[a-z]\b|the number of)"
    OWN_INDEX = r"(?<!\[)\bi\b(?![],])|\bi-?th|parent|tree|\bits index"
    NOT_OWN_INDEX = r"itself|(not|never) .*\bi\b"
    NOT_ZERO = r"non-?zero(?!-)|\b(not?|never|except)\b.*\b(0|zero)\b(?!-)|and -1\b|!= ?0\b"
    SOME_POSITIVE = r"at least one .*((greater|more) than (0|zero)|positive|non-?zero)"
    SUM = r"\bsum|total(?! number)|add up"
    PRODUCT = r"\*|product|times"
    LENGTH = r"(contain|have|has) (between|at most|no more|fewer)|length|size|number of|[sr] than"
    COUNTED = (
        r"length|number of|count of|\d.* (elements|char|letters|integers|numbers|words|digits)"
    )
    WIDTH = r"same|exactly|equal|as many|number of|\b[a-z] (char|num|int)|row|position|long|square"
    SAME = r"same|exactly|equal"
    # The elements of arrays.
    SORTED = r"sort|(?<!chronological )order|creasing|scending|previous|preced"
    WEAK_ORDER = r"non-? ?(in|de|a)|or equal"
    DISTINCT = (
        r"distinct|differ|unique|repeat|duplic|once|twice|strictly|permut|no two|overlap|coincid"
        r"|the same\b(?! (num|len))|(multiple|parallel) (times|edge)|at most one|scending"
        r"|(?<!non-)\b\w\wcreasing|identical|\bno pair|\bno .* (share|equal)|\]\)? ?!= ?\(?\w+\[j"
    )
    DISTINCT_LETTERS = r"permut|(distinct|different) (\w+ )?(letter|char|digit)|repeat|duplic"
    DIFFERENT = (
        r"differ|distinct|\b(not?|never)\b.*\b(equal|same|element of|in both)|self|!=|positive len"
    )
    EXCEPTION = r"other than|except|apart|besides|(between|from) \d .* once"
    NEIGHBOURS = r"consecutive|adjacent|neighbo|in a row"
    PERMUTATION = r"permut"
    OCCURRENCES = (
        r"(exactly|precisely|at least|at most|only|no more than) (one|two|three|\d+|a) |once|twice"
        r"|(with|and|has|have|contains?) (one|two) |single (?!line|int|str)|optional|occur"
        r"|appear|number of ['\"]|not contain (the \w+ |any |an? )?'"
    )
    ONCE = r"exactly on|only one"
    SOME = r"at least one"
    EITHER = r"at least one .*' or '"
    AT_LEAST = r"at least|between"
    AT_MOST = r"at most|no more|between|optional"
    FIRST = r"first(?! line)|begin|start|top.left|\[0\]|element 0|leading"
    LAST = r"\blast(?! line)|\bend\b|\[[nm]"
    EACH_ROW = r"^(in |for )?(each|every|no|all) (?!char|col|upp|low|lett|dig)|of (each|every) el"
    # Points and graphs.
    POINTS = r"point|position|locat|cell|coordinates|either|place|pair|\(\w+(\[i\])?, "
    ORIGIN = r"\(0, ?0\)|origin|both (be )?(equal to )?(0|zero)"
    GRAPH = r"tree|graph|connect|edge|road|path|cycle|pair|reach|parent|-1\b"
    NETWORK = r"tree|graph|edges|roads|vertices|nodes"
    TREE = r"\btree\b|connected|reachable|\bcycle"
    CONNECTED = r"connected|path|reach|get from|travel"
    CONNECTED_GRAPH = (
        r"connected (\w+ ){0,2}graph|is connected\b(?! [btw])|possible to (get|trav|reach|go)"
        r"|(path|sequence|travel|reach|get)[^.]* (between|from) (any|every|each) "
    )
    MATRIX = r"symmetr|diagonal|\]\[|\b[ij]\b|\b[ijk]-?th|itself|graph|matrix"
    # Strings.
    BALANCED = r"balanc|well.formed|correct|match|regular"
    FIRST_LETTERS = r"first \w+ (\w+ ){0,2}(letters|characters of)|digits? \w+ 0 (and|to) [a-z(]"
    SHAPE = (
        r"format|\bforms?\b|integer|number|separated|delimited|leading|trailing|consecutive"
        r"|followed|\bwords?\b|(first|second) character|concatenat|\blist\b|begin with"
    )
    FORMAT = (
        r"format|(of|in|have) the form|followed by|(begin|start)s? with (either )?\"|delimited"
        r"|separated|as defined|surrounded by|(prefix|suffix|substring) of"
    )
    NUMERAL = r"^(?!.*(binary|characters)).*(integer|(a|natural) number|leading zero)"
    LISTED_ELSEWHERE = r"^(?!.*(character|letters)).*one of the"
    CONCATENATION = r"concatenat"
    LIST = r"\blist\b"
    PLACEHOLDER = r"<[\w -]+>"  # for a part of a string that an earlier sentence described
    # Sentences as a whole.
    VAGUE = r"describ|above|statement|\bvalid\b|\blegal|specified|represent"
    GUARANTEE = (
        r"guarantee|assume|always|never|\b(no|none|not|will)\b|exactly|(least|most) one|[<>=] "
    )
    RESTRICTION = (
        r"guarantee|assume|distinct|different|unique|permutation|sorted|creasing|scending|no two"
        r"|exactly|at (most|least)|between \S*\d|either|only(?! (input )?line)"
        r"|(lower|upper).?case|letters|\beven\b|\bodd\b|always|never"
        r"|(?<!\w)['\"]|exceed|bounded|non-?zero|\b(no|none|not|will)\b"
    )
    BEYOND_RULES = (
        r"overlap|intersect|touch|convex|col+inear|polygon|parallel|(same|straight) line|planar"
        r"|self-cross|triangle inequality|prime\b|power of|divisible|divisor of|\bgcd"
        r"|perfect square|(will|always|must) (always )?(exist|be possible)|there (will )?exists?"
        r"|it (will be|is) possible|at least one (valid|solution|way|path)|uniquely|be enough"
        r"|unique (solution|answer)|constitute|consistent|well-formed|balanced|correctly|acyclic"
        r"|a valid (?!single|list|date|time|int|num|ind|pos|cell)|no cycles?"
        r"|same number of ('|distinct)|^if (?!the (answer|return))"
    )
    CONDITION = r"\bif and only if|, if .*, then|only be .* if "
    ODD_LENGTH = r"(contain|have|has)s? (exactly )?(\w+[*^(][^,]*|[\d, ]+ or \d+) (elements|char)"
    PLACES = (
        r"first|last|\border|consecutive|adjacent|polygon|convex|concaten|sequence|progression|path"
        r"|\brows?\b|column|corner|\[\d|elements? \d|\b[ij] ?[<>+-](?!th)|possible|valid [^i]"
    )
    PROHIBITION = (
        r"^(?!.*(exist|(at least|exactly) once|\bsum\b|total|there will be (?!no|at most)))"
        r"((no|each|every|all|for|if|in each)\b|.*(\bno\b|not overlap|never|only if|between))"
    )
    ANSWER = r"answer|return|result|precision|within \S*\d|\de-\d"


# A clause that lifts a rule, as "a is not necessarily sorted" and "edges may repeat" do.
_PERMISSION = re.compile(
    r"(?:(?:\bnot|n't) (?:necessarily|need|have to|guaranteed|required|always|assume)|need not"
    r"|\bno guarantee|\bin (?:any|arbitrary|no particular) order|\bunsorted|\bmay or may not"
    r"|\b(?:may|might) not be (?:sorted|ordered|connected)|\b(?:may|might|can|could) "
    r"(?!not|never|only|assume)(?:\w+ ){0,3}?(?:dupl|repea|equal|same|coinc|multi|self|discon))"
    r"(?:(?! but\b)[^,;.()])*",
    re.IGNORECASE,
)
_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,6}|\d{1,18})"
_NUMBER = rf"(-?(?:\d ?\* ?)?{_DIGITS}(?:\^\d\d?)?)(?![\d^*]|\.\d| ?- ?\d)"
_AFTER_A_NAME = r"(will|must|and|or|is|are|has|have|contains?|in|to|with|inclusive)\b"
_STEP = r"(?:multiple of|divisible by) ([1-9]\d{0,8})\b|\b(?:even|odd)\b"
_AMONG = (
    r"(?<!not )(?<!never )(?:(?:be|is|are|equals?(?: to)?|match(?:es)?) (?:an?|one|some|at least "
    r"one)(?: of the)? (?:\w+ )?(?:of|in|from)|(?:appears?|occurs?|present|found|contained|listed) "
    r"(?:\w+ )?in|same char\w+ as|(?:permutation|subset) of|characters (?:from|in)) (\w+)"
)


class Hints:
    """All that a learner may know of a sentence."""

    def __init__(
        self, sentence: str, names: Iterable[str], likely: Sequence[Fact | None] = (None,)
    ) -> None:
        self.likely_rules = [fact for fact in likely if fact]
        self.is_formula = all(likely)  # the likely rules say all that it does
        self._unread_parts = likely.count(None)
        self._text, self._names = sentence, names

    @property
    def has_read_chains(self) -> bool:
        """Whether only its words, and none of its chains, are beyond the likely rules."""
        return self._unread_parts <= 1

    @cached_property
    def names(self) -> set[str]:
        return {name for name in self._names if _mention_of(name).search(self._text)}

    @cached_property
    def topics(self) -> set[Topic]:
        text = _PERMISSION.sub("", self._text)
        for name in (each for each in self.names if len(each) > 2):  # "tree" may be only a name
            text = _mention_of(name).sub("_", text, count=1)
        return _topics_in(text)

    @cached_property
    def denied(self) -> set[Topic]:
        """The rules that it says need not hold."""
        clauses = " ".join(_PERMISSION.findall(self._text))
        repeats = {Topic.DISTINCT} if re.search("equal|same|multi|loop", clauses) else set()
        return _topics_in(clauses) | repeats

    @cached_property
    def numbers(self) -> list[int]:
        text = re.sub("'.'", "", self._text).replace(" two ", " 2 ")
        return list(map(_number, re.findall(rf"(?<![\w^.]){_NUMBER}", text)))

    @cached_property
    def lows(self) -> list[int]:
        """The numbers that it gives as lower ends, as in "between 0 and n"."""
        text = self._text.replace(" two ", " 2 ")
        return list(map(_number, re.findall(rf"(?:between|at least) {_NUMBER}\W", text)))

    @cached_property
    def highs(self) -> list[int]:
        upper = r"between .{1,50}? and|at most|up to|exceed|no more than|maximum length of"
        return list(map(_number, re.findall(rf"(?:{upper}) {_NUMBER}", self._text)))

    @cached_property
    def ranges(self) -> list[tuple[int, int]]:
        found = re.findall(rf"between {_NUMBER} (?:\([^()]*\) )?and {_NUMBER}", self._text)
        return [(_number(low), _number(high)) for low, high in found]

    @cached_property
    def steps(self) -> list[int]:
        return [int(each or 2) for each in re.findall(_STEP, self._text)]

    @cached_property
    def words(self) -> list[str]:
        """The strings in quotes."""
        text = re.sub(r"'.' ?- ?'.'", "", self._text)  # the ends of a range are no choices
        quoted = re.findall(r'"([^"]*)"|(?<!\w)\'(\w+|.)\'(?!\w)', text)
        return list(dict.fromkeys(map("".join, quoted)))

    @cached_property
    def alphabet(self) -> str:
        """The characters that it quotes or names."""
        return characters_in(chains_in(self._text)[1])

    @cached_property
    def barred(self) -> set[str]:
        """The characters that it speaks against, as in "no leading zero"."""
        clause = "".join(re.findall(r"(?:\b[Nn]ot?\b|other than|non-).*", self._text))
        return set(characters_in(clause.replace("zero", "'0' ")))

    @cached_property
    def sources(self) -> set[str]:
        """The names that it takes values from, as in "is an element of names"."""
        return set(re.findall(_AMONG, self._text))


def _topics_in(text: str) -> set[Topic]:
    return {topic for topic in Topic if text and re.search(topic.value, text, re.IGNORECASE)}


@cache
def _mention_of(name: str) -> re.Pattern[str]:
    if name in ("a", "A"):  # unless it is the article
        return re.compile(rf"(?<![\w']){name}(?![\w'])(?! (?!{_AFTER_A_NAME})[a-z])")
    if len(name) == 1:  # N beside a parameter n is usually the same thing
        return re.compile(rf"(?<![\w']){name}(?![\w'])", re.IGNORECASE)
    return re.compile(rf"\b{re.escape(name.removesuffix('s'))}s?\b", re.IGNORECASE)


def _number(text: str) -> int:
    factor, _, power = text.replace(",", "").lstrip("-").rpartition("*")
    base, _, exponent = power.partition("^")
    return int(factor or 1) * int(int(base) ** int(exponent or 1)) * (-1 if text[0] == "-" else 1)
