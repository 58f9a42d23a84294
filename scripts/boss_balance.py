#!/usr/bin/env python3
"""Prints the balance tables of docs/boss.md, from the odds of random parties against each built-in boss.

Usage: boss_balance.py RINGSIDE [PARTIES]. It needs Python 3.11.
"""
import json
import random
import subprocess
import sys
import tomllib
from pathlib import Path
from statistics import mean

DATA = Path(__file__).resolve().parent.parent / "data/boss"
FIGHTS = 10


def read(pattern):
    return [tomllib.loads(path.read_text()) for path in sorted(DATA.glob(pattern))]


BOSSES = [page["name"] for page in read("bosses/*.toml")]
CLASSES = [page["class"]["name"] for page in read("classes/*.toml")]
GROOVES = [groove["name"] for page in read("grooves.toml") for groove in page["groove"]]


def trials(ringside, size, count):
    """Parties of different classes with any Grooves, each with its share of wins against each boss."""
    draw = random.Random(size)
    for seed in range(count):
        party = [(name, draw.choice(GROOVES)) for name in draw.sample(CLASSES, size)]
        odds = [ringside, "odds", "--json", "--rules", "boss", "--fights", str(FIGHTS), "--seed", str(seed)]
        side = ", ".join(map("/".join, party))
        wins = [json.loads(subprocess.check_output([*odds, side, boss]))["wins"][0] for boss in BOSSES]
        yield {name for hero in party for name in hero}, wins


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|")


def main(ringside, parties="1500"):
    row("Heroes", *BOSSES)
    row(*["---"] * (1 + len(BOSSES)))
    played = {size: list(trials(ringside, size, int(parties) // (1 if size == 5 else 10))) for size in (1, 3, 5, 8)}
    for size, results in played.items():
        row(size, *(f"{mean(shares):.0%}" for shares in zip(*(wins for _, wins in results))))
    for names in CLASSES, GROOVES:
        def share(name, is_in):
            return mean(mean(wins) for party, wins in played[5] if (name in party) == is_in)

        print()
        row(*names)
        row(*["---"] * len(names))
        row(*(f"{100 * (share(name, True) - share(name, False)):+.0f}" for name in names))


if __name__ == "__main__":
    main(*sys.argv[1:])
