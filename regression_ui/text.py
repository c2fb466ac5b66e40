"""Users' text made inert for each place it can appear, and numbers made readable."""

import html
import math
import re

_WORD_JOINER = "\u2060"
_PUNCTUATION = re.compile(r"([!-/:-@\[-`{-~])")
_LATEX = {character: "\\" + character for character in "{}$&#_%"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    ":": "{:}",
}


def markdown(text: str) -> str:
    """For labels, messages and headings. The joiner stops URLs from turning into links."""
    return _PUNCTUATION.sub(rf"\\\1{_WORD_JOINER}", _one_line(text))


def plotly(text: str) -> str:
    """For titles, legends, ticks and hover text."""
    return html.escape(_one_line(text), quote=False).replace("$", "&#36;").replace("%", "&#37;")


def latex(text: str) -> str:
    return r"\text{" + "".join(_LATEX.get(letter, letter) for letter in _one_line(text)) + "}"


def number(value: float | None, digits: int = 4) -> str:
    """About `digits` significant digits; a dash where there is no value."""
    if value is None or not math.isfinite(value):
        return "–"
    if 10 ** (digits - 1) <= abs(value) < 1e9:
        return f"{value:,.0f}"
    return f"{value + 0.0:,.{digits}g}"


def r_squared(value: float | None) -> str:
    """Three decimals, unless it is so far below zero that they would be noise."""
    return f"{value:z.3f}" if value is not None and value > -100 else number(value, 3)


def _one_line(text: str) -> str:
    return " ".join(text.split())
