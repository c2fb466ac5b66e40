"""Where our terms land among the columns that scikit-learn's steps make."""

from regression_core.design.encoding import Encoding


def sklearn_order(encoding: Encoding) -> list[int]:
    """The terms but the intercept. Pure powers are made number by number: x, x², z, z²."""
    terms = encoding.terms
    numeric = [index for index, term in enumerate(terms) if term.powers]
    if not encoding.interactions:
        numeric.sort(key=lambda index: terms[index].powers)
    return numeric + [index for index, term in enumerate(terms) if term.level]
