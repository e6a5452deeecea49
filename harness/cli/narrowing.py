"""--changed and --shard, which leave out some of a run's solutions or of verify's problems."""

import re
from argparse import Namespace
from typing import NamedTuple

from harness.cli.flags import flag_value
from harness.errors import InputError
from harness.model.formatting import plural, show


class Shard(NamedTuple):
    number: int  # from 1
    total: int


def read_shard(args: Namespace) -> Shard | None:
    return flag_value(args, "shard", _parse_shard)


def _parse_shard(text: str) -> Shard:
    match = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", text.strip())
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise InputError(f"expected K/N with K from 1 to N, such as 2/4, not {show(text, 40)}")
    return Shard(int(match[1]), int(match[2]))


def describe_changes(revision: str, changed: int, total: int, noun: str) -> str:
    return f"{changed:,} of {plural(total, noun)} changed since {revision}."


def describe_no_change(revision: str, total: int, noun: str) -> str:
    return f"Nothing changed since {revision} in {plural(total, noun)}."


def describe_shard(shard: Shard, kept: int, total: int, noun: str) -> str:
    return f"Shard {shard.number}/{shard.total} has {kept:,} of {plural(total, noun)}."
