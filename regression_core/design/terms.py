"""The columns of a model: powers and products of numbers, then one for each level."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement

from regression_core.design.features import Category, Number, level_name
from regression_core.limits import MAX_TERMS
from regression_core.notes import InputError

Powers = tuple[tuple[int, int], ...]
"""Pairs of (which number, its exponent): x²z is ((0, 2), (1, 1))."""


@dataclass(frozen=True)
class Term:
    """One column. A level's indicator has `level` = (which category, which of its levels)."""

    label: str
    features: tuple[str, ...]
    powers: Powers = ()
    level: tuple[int, int] | None = None

    @property
    def degree(self) -> int:
        return 1 if self.level else sum(exponent for _, exponent in self.powers)


CONSTANT = Term("intercept", ())


def numeric_term_count(numbers: int, degree: int, interactions: bool) -> int:
    if not interactions or degree == 0:
        return numbers * degree
    if degree == 1:
        return numbers + math.comb(numbers, 2)
    return math.comb(numbers + degree, degree) - 1


def check_term_count(count: int) -> None:
    if count > MAX_TERMS:
        raise InputError(
            "too_many_terms",
            f"This model would have {count:,} terms; the limit is {MAX_TERMS:,}. Lower the degree, "
            "turn interactions off, or leave out features, above all those with many levels.",
        )


def numeric_terms(numbers: Sequence[Number], degree: int, interactions: bool) -> list[Term]:
    """By rising degree, in the order of scikit-learn's `PolynomialFeatures`."""
    everyone = range(len(numbers))
    found: list[Powers] = []
    if interactions and degree:
        for total in range(1, max(degree, 2) + 1):
            for factors in combinations_with_replacement(everyone, total):
                exponents = Counter(factors)
                if max(exponents.values()) <= degree:
                    found.append(tuple(exponents.items()))
    else:
        found = [((index, power),) for power in range(1, degree + 1) for index in everyone]
    return [_product(numbers, powers) for powers in found]


def level_terms(categories: Sequence[Category], intercept: bool) -> list[Term]:
    """The first level is the baseline. With no intercept to stand for it, one category keeps it."""
    return [
        Term(f"{category.name}[{level_name(level)}]", (category.name,), level=(which, index))
        for which, category in enumerate(categories)
        for index, level in enumerate(category.levels)
        if index or not (intercept or which)
    ]


def _product(numbers: Sequence[Number], powers: Powers) -> Term:
    names = tuple(numbers[index].name for index, _ in powers)
    factors = (
        name if exponent == 1 else f"{name}^{exponent}"
        for name, (_, exponent) in zip(names, powers, strict=True)
    )
    return Term("*".join(factors), names, powers)
