"""Writes data/, with answers from trying every stretch. Run it as: python generate.py"""

import random
from itertools import accumulate
from pathlib import Path

DATA = Path(__file__).parents[1] / "data"


def brute_force(budget, prices):
    starts = range(len(prices))
    return sum(cost <= budget for start in starts for cost in accumulate(prices[start:]))


def write_case(name, budget, prices):
    (DATA / f"{name}.in").write_text(f"{len(prices)} {budget}\n{' '.join(map(str, prices))}\n")
    (DATA / f"{name}.ans").write_text(f"{brute_force(budget, prices)}\n")


def main():
    write_case("sample/1", 5, [2, 3, 1, 4])
    write_case("sample/2", 3, [1, 7, 2])
    write_case("secret/01-nothing-affordable", 0, [1])
    write_case("secret/02-all-free", 0, [0] * 20)
    write_case("secret/03-all-dear", 10**13, [10**9] * 50)
    chance = random.Random(1)
    for number in range(4, 22):
        highest = chance.choice([9, 1000, 10**9])
        prices = [chance.randint(0, highest) for _ in range(5 * number)]
        write_case(f"secret/{number:02}-random", chance.randint(0, sum(prices) // 2), prices)
    for number, budget in ((22, 100), (23, 30_000)):
        write_case(f"secret/{number}-long", budget, [chance.randint(0, 9) for _ in range(10_000)])


if __name__ == "__main__":
    main()
