#!/usr/bin/env python3
"""Fits the typical sheets that fill in a scouted fighter, and writes data/arena/tables/typical.toml.

Usage: fit_typical.py ROSTER_JSON. It needs Python 3.11 and numpy, and prints the errors of docs/captains.md.
"""
import json
import sys
import tomllib
from collections import Counter
from pathlib import Path

import numpy as np

DATA = Path(__file__).resolve().parent.parent / "data/arena"
RATING = 5_500_000
LINES = ["Knight", "Duelist", "Sorcerer", "Sage"]
ELEMENTS = ["wind", "water", "fire", "light", "dark"]
# These follow the rating closely enough for their growth to be fitted.
POINTS = {"atk": "atk", "def": "def", "hp": "hp", "spd": "spd", "affinity": "aff", "aegis": "aegis"}
# These depend far more on a player's gear, and are taken to be in proportion to the rating.
GEAR = {
    "elemental_mastery": "mast", "physical_mastery": "kfm", "elemental_res": "eres", "physical_res": "kfr",
    "effect_hit": "erate", "effect_res": "edodge",
}
RATES = {
    "crit_rate": "cr", "crit_dmg": "cd", "crit_res": "critres", "block_rate": "blockrate",
    "block_efficiency": "blockeff", "accuracy": "blockavoid", "dmg_boost": "boost", "dmg_res": "dmgres",
    "pvp_bonus": "pvpadd", "pvp_res": "pvpres", "healing_boost": "cureadd",
}
HEADER = """\
# Typical sheets, for scouted fighters. scripts/fit_typical.py writes this file.
#
# A figure is its value in `lines` at `rating`. Its trend adds `growth` times the logarithm of the rating's ratio to
# that one, and `expert` at the Expert ranks. For points the sum is of logarithms. Percentages and the skill rank stop
# growing outside the `fitted` ratings. Skills are the game's ids, the most popular first.
"""

roster = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
pages = [tomllib.loads(path.read_text(encoding="utf-8")) for path in (DATA / "classes").glob("*.toml")]
after = {page["class"]["name"]: page["class"].get("after") for page in pages}


def line_of(name):
    return name if name in LINES else line_of(after[name])


lines = np.array([[line_of(sheet["cls"]) == line for line in LINES] for sheet in roster], float)
size = np.log([sheet["rating"] / RATING for sheet in roster])
expert = np.array([sheet["subRank"].startswith("Silver") for sheet in roster], float)


def column(key):
    values = [sheet["sheet"][key] for sheet in roster]
    return np.array([np.mean(list(value.values())) if isinstance(value, dict) else value for value in values])


def fit(values, *trends):
    """Least squares, and each sheet's error when it is left out of the fit."""
    design = np.column_stack([lines, *trends])
    inverse = np.linalg.pinv(design)
    hat = design @ inverse
    return inverse @ values, (hat @ values - values) / (1 - np.diag(hat))


figures = {}
for name, key in (POINTS | GEAR).items():
    if name in POINTS:
        found, errors = fit(np.log(column(key)), size, expert)
    else:
        found, errors = fit(np.log(column(key)) - size)
        found = [*found, 1, 0]
    errors = np.abs(np.expm1(errors))
    print(f"{name}: mean {errors.mean():.1%}, worst {errors.max():.1%}")
    for stat in [f"{element}_{name}" for element in ELEMENTS] if key in ("aff", "aegis") else [name]:
        figures[stat] = [round(value) for value in np.exp(found[:4])], found[4:]
core = {name: figures[name] for name in ["atk", "def", "hp", "spd"]}
excess = sum(np.log(column(name) / (lines @ values)) - trend[1] * expert for name, (values, trend) in core.items())
errors = np.abs(np.expm1(excess / sum(trend[0] for _, trend in core.values()) - size))
print(f"rating from the core stats, with no sheet left out: mean {errors.mean():.1%}, worst {errors.max():.1%}")
ranks = np.array([np.mean([skill["rank"] for skill in sheet["techs"] + sheet["charms"]]) for sheet in roster])
for name, values in [*((name, column(key)) for name, key in RATES.items()), ("skill_rank", ranks)]:
    found, errors = fit(values, size, expert)
    print(f"{name}: mean {np.abs(errors).mean():.3f}, worst {np.abs(errors).max():.3f}")
    figures[name] = [round(float(value), 3) for value in found[:4]], found[4:]


def row(name):
    values, (growth, shift) = figures[name]
    return f"{name} = {{ lines = {values}, growth = {growth:.3f}, expert = {shift:.3f} }}"


ratings = [sheet["rating"] for sheet in roster]
text = [HEADER, f"rating = {RATING}", f"fitted = [{round(min(ratings), -5)}, {round(max(ratings), -5)}]"]
text += [row("skill_rank"), "\n[stats]", *(row(name) for name in figures if name != "skill_rank")]
for line in LINES:
    sheets = [sheet for sheet in roster if line_of(sheet["cls"]) == line]
    text.append(f'\n[[line]]\nclass = "{line}"\nfantomon = {Counter(sheet["pet"] for sheet in sheets).most_common()[0][0]}')
    for name, key in [("techniques", "techs"), ("charms", "charms")]:
        counts = Counter(skill["id"] for sheet in sheets for skill in sheet[key])
        text.append(f"{name} = {[skill for skill, _ in counts.most_common()]}")
(DATA / "tables/typical.toml").write_text("\n".join(text) + "\n", encoding="utf-8")
