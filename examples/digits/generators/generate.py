"""Writes the cases of data/. Each group links to those before it. Run it as: python generate.py"""

import random
from pathlib import Path

DATA = Path(__file__).parents[1] / "data"


def digit_sum_below(end):
    """Adds up the numbers in full runs of ten, and then the few that are left."""
    tens, rest = divmod(end, 10)
    in_runs = 45 * tens + 10 * digit_sum_below(tens) if tens else 0
    return in_runs + sum(int(digit) for left in range(end - rest, end) for digit in str(left))


def write_case(stem, n):
    stem.with_suffix(".in").write_text(f"{n}\n")
    stem.with_suffix(".ans").write_text(f"{digit_sum_below(n + 1)}\n")


def main():
    write_case(DATA / "sample/1", 4)
    write_case(DATA / "sample/2", 12)
    chance = random.Random(1)
    groups = {
        "group1": [1, 5, 9],
        "group2": [10, 99, 100, *chance.sample(range(101, 10**5), 3), 10**5],
        "group3": [10**15, 10**15 - 1, *chance.sample(range(10**12, 10**15), 4)],
    }
    stems = []
    for group, sizes in groups.items():
        folder = DATA / "secret" / group
        for file in (stem.with_suffix(suffix) for stem in stems for suffix in (".in", ".ans")):
            (folder / file.name).unlink(missing_ok=True)
            (folder / file.name).symlink_to(Path("..", file.parent.name, file.name))
        for n in sizes:
            stems.append(folder / f"{len(stems) + 1:02}")
            write_case(stems[-1], n)


if __name__ == "__main__":
    main()
