"""What the examples are, which costs nothing to list, and how one is loaded."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from regression_core.examples import sources
from regression_core.examples.generators import GENERATORS, OfFeatures
from regression_core.limits import MAX_MAGNITUDE
from regression_core.notes import InputError, listed
from regression_core.table import Table

MIN_ROWS = 2
MAX_ROWS = 1_000_000


@dataclass(frozen=True)
class Entry:
    key: str
    title: str
    description: str
    credit: str = "Generated from a known formula."
    target: str = "y"
    features: tuple[str, ...] | None = None
    """None for every usable column."""
    download: bool = False
    rows: int | None = None
    """A generator's default number of rows."""
    noise: float | None = None
    """A generator's default standard deviation of the noise, in the target's units."""

    @property
    def generated(self) -> bool:
        return self.key in GENERATORS


@dataclass(frozen=True, kw_only=True)
class Example(Entry):
    """An entry with its data. `rows` and `noise` are those it was generated with."""

    table: Table
    test: Table | None = None
    truth: OfFeatures | None = None
    """A generator's noise-free target."""
    noise_sd: OfFeatures | None = None
    """A generator's standard deviation of the noise at each row."""


_ENTRIES = (
    Entry(
        "pizza",
        "Pizza prices",
        "Five pizzas to fit and five to test on: small enough to check by hand.",
        "A tutorial by CUG_UESTC on CSDN, after Mastering Machine Learning with scikit-learn.",
        target="price",
        features=("diameter",),
    ),
    Entry(
        "grades",
        "Final grades",
        "Eight final grades that are an exact mix of coursework and exam: find the weights.",
        "The tutorial “机器学习算法 02 —— 线性回归算法”.",
        target="final",
    ),
    Entry(
        "diabetes",
        "Diabetes",
        "Ten measurements of 442 patients, and how far their disease had progressed a year later.",
        "Efron, Hastie, Johnstone and Tibshirani (2004), as shipped with scikit-learn.",
        target="progression",
    ),
    Entry(
        "tips",
        "Restaurant tips",
        "One waiter's 244 tips, with the bill and categories such as the day and the meal.",
        "Bryant and Smith (1995), as shipped with plotly.",
        target="tip",
    ),
    Entry("line", "Straight line", "The line y = 3 + 2x with even noise.", rows=60, noise=2.0),
    Entry(
        "sine",
        "Sine wave",
        "One wave of y = sin(2πx), which a line underfits and a high degree overfits.",
        rows=45,
        noise=0.3,
    ),
    Entry(
        "cubic",
        "Cubic curve",
        "The curve y = 1 − 3x + 0.5x² + 0.6x³, for which degree 3 is exactly right.",
        rows=60,
        noise=1.5,
    ),
    Entry(
        "sparse",
        "Few features matter",
        "Twenty correlated features, of which only x01, x02, x05 and x12 affect the target.",
        rows=80,
        noise=2.5,
    ),
    Entry(
        "outliers",
        "Outliers",
        "The line y = 3 + 2x, with a few points far enough off to pull the fit.",
        rows=50,
        noise=4.0,
    ),
    Entry(
        "fan",
        "Fan-shaped noise",
        "The line y = 3 + 2x, with noise that grows in proportion to x.",
        rows=200,
        noise=3.0,
    ),
    Entry(
        "wine",
        "Red wine quality",
        "Eleven chemical measurements of 1,599 red wines, and the score that tasters gave each.",
        "Cortez, Cerdeira, Almeida, Matos and Reis (2009), from OpenML (40691).",
        target="quality",
        download=True,
    ),
    Entry(
        "boston",
        "Boston housing",
        "House values of 506 tracts in 1970, kept for following tutorials: its column B, made from "
        "the share of Black residents, builds in the racist assumption that segregation raises "
        "prices.",
        "Harrison and Rubinfeld (1978), from OpenML (531).",
        target="MEDV",
        download=True,
    ),
)
CATALOGUE = {entry.key: entry for entry in _ENTRIES}

_SOURCES: dict[str, Callable[[], pd.DataFrame]] = {
    "pizza": sources.pizza,
    "grades": sources.grades,
    "diabetes": sources.diabetes,
    "tips": sources.tips,
    "wine": sources.wine,
    "boston": sources.boston,
}


def load_example(
    key: str, rows: int | None = None, noise: float | None = None, seed: int = 0
) -> Example:
    """`rows`, `noise` and `seed` apply to generated examples; None takes the entry's default."""
    if key not in CATALOGUE:
        message = f"There is no example “{key}”, only {listed(CATALOGUE, len(CATALOGUE))}."
        raise InputError("no_such_example", message)
    entry = CATALOGUE[key]
    if entry.rows is not None and entry.noise is not None:
        return _generate(
            entry,
            entry.rows if rows is None else rows,
            entry.noise if noise is None else noise,
            seed,
        )
    test = Table.from_frame(sources.pizza_test(), "Pizza test table") if key == "pizza" else None
    return Example(**vars(entry), table=Table.from_frame(_SOURCES[key](), entry.title), test=test)


def _generate(entry: Entry, rows: int, noise: float, seed: int) -> Example:
    if not MIN_ROWS <= rows <= MAX_ROWS:
        raise InputError("bad_rows", f"An example can have {MIN_ROWS} to {MAX_ROWS:,} rows.")
    if not 0 <= noise <= MAX_MAGNITUDE or seed < 0:
        raise InputError("bad_generator", "The noise and the seed must be finite and 0 or more.")
    generator = GENERATORS[entry.key]
    return Example(
        **{**vars(entry), "rows": rows, "noise": noise},
        table=Table.from_frame(generator.sample(rows, noise, seed), entry.title),
        truth=generator.truth,
        noise_sd=lambda frame: noise * generator.spread(frame),
    )
