"""The words in an unchecked sentence that hint at each kind of rule, as regular expressions."""

ORDER_WORDS = (
    r"between (?![-\d'\"])|between [-\d,]+ and (?![-\d])|less|greater|small|larg|exceed"
    r"|(more|fewer) (\w+ )?than"
    r"|at (most|least) (?!\d|one|two)| [<>]=? |[\u2264\u2265]|index|inside|within|before|after"
    r"|positive (length|area)"
)
LENGTH_WORDS = r"(contain|have|has) (between|at most|no more|fewer)|length|number of|s than"
INDEX_WORDS = r"\b[nm]\b|index|tree|graph|vert|node|edge"
STRICT_WORDS = r"[-+] ?1\b|minus|strictly|exclusive|than (?!or )|<(?!=)|differ|distinct|positive"
DIFFER_WORDS = (
    r"differ|distinct|\b(not?|never)\b.*\b(equal|same|element of|in both)|self|!=|\u2260|positive"
)
SORTED_WORDS = r"sort|order|creasing|scending|previous|preced"
DISTINCT_WORDS = (
    r"distinct|differ|unique|repeat|duplic|once|twice|strictly|permut|no two"
    r"|the same\b(?! (num|len))|multiple times|at most one|creasing|scending|overlap"
    r"|coincid|identical"
)
GRAPH_WORDS = r"tree|graph|connect|edge|road|path|cycle|pair|reach"
MATRIX_WORDS = r"symmetr|diagonal|\b[ij]\b|\b[ijk]-?th|itself|graph|matrix"
WIDTH_WORDS = r"same|exactly|equal|as many|number of|\b[a-z] (char|num|int)|row|position"
COUNT_WORDS = r"exactly|once|at least|at most|single|optional|only one|no more|occur|appear"
