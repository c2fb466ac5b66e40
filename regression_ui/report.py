"""One HTML file that tells the whole story of a model, offline and on paper."""

from collections.abc import Iterable, Iterator
from html import escape
from importlib.metadata import version
from pathlib import Path

import msgspec
import pandas as pd

from regression_core import Fit, InputError, Note, Problem, diagnose, standard_errors
from regression_core.comparison import BASELINE_NAME, Comparison, Standing, compare
from regression_core.export import Export
from regression_core.naming import model_name
from regression_core.notes import counted, listed
from regression_core.own_units import equation
from regression_ui import standings, text
from regression_ui.figures import comparison as figures
from regression_ui.figures.base import Figure
from regression_ui.figures.diagnostics import TITLES, diagnostic_plots
from regression_ui.formulas import baseline_note
from regression_ui.locations import PLOTLY_SCRIPT

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none';
  script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
<h1>{title}</h1>
{body}
<script>{plotly}</script>
<script>
for (const place of document.querySelectorAll("figure")) {{
  const {{ data, layout }} = JSON.parse(place.dataset.figure);
  layout.font = {{ family: "system-ui, sans-serif" }};
  Plotly.newPlot(place, data, layout, {{ displayModeBar: false, showSendToCloud: false }});
}}
</script>
</html>
"""
_SPLITS = {
    "random": "at random, with seed {seed}",
    "none": "at random into folds, with seed {seed}",
    "file": "by file: the test rows have their own",
    "time": "in time order",
    "group": "by group, with seed {seed}",
}


def report(export: Export, comparison: Comparison | None = None, with_test: bool = True) -> str:
    """Without a `comparison`, the model is compared with the baseline."""
    problem, name = export.problem, export.name or model_name(export.spec)
    comparison = comparison or compare(problem, {name: export.spec})
    if name in comparison.out_of_date:
        reason = f"There can be no report on “{name}”. {comparison.out_of_date[name]}"
        raise InputError("no_report", f"{reason} Try a simpler model, or save it in another form.")
    parts = [
        _paragraph(f"Written by Regression Explorer {version('regression-explorer')}.", "note"),
        _paragraph(standings.sentence(comparison), "verdict"),
        *_data(problem),
        *_preparation(problem),
        *_comparison(problem, comparison, with_test and len(problem.rows.test) > 0),
        *_chosen(export, comparison[name]),
        *_diagnostics(problem, comparison, comparison[name]),
    ]
    return _PAGE.format(
        title=escape(f"Predicting {problem.target_name}"),
        style=Path(__file__).with_suffix(".css").read_text(encoding="utf-8"),
        body="\n".join(parts),
        plotly=PLOTLY_SCRIPT.read_text(encoding="utf-8"),
    )


def _data(problem: Problem) -> Iterator[str]:
    table = problem.table
    size = f"{counted(len(table.frame), 'row')} and {counted(len(table.columns), 'column')}"
    yield _heading("Data")
    yield _paragraph(f"{Path(table.name).name} has {size}. {table.reading.summary}")
    yield from _notes(table.notes)
    yield _table(
        pd.DataFrame(
            {
                "Column": name,
                "Role": "target" if name == problem.target_name else "feature",
                "Kind": table.kind(name),
                "Missing": f"{table.frame[name].isna().sum():,}",
            }
            for name in (problem.target_name, *problem.form.features)
        )
    )


def _preparation(problem: Problem) -> Iterator[str]:
    asked, rows = problem.preparation, problem.rows
    how = _SPLITS[asked.split.kind].format(seed=asked.split.seed)
    by = (
        f" (“{asked.split.column}”)"
        if asked.split.kind in ("time", "group") and asked.split.column
        else ""
    )
    yield _heading("Preparation")
    yield _paragraph(
        f"{counted(len(rows.train), 'training row')} in {counted(rows.fold_count, 'fold')} and "
        f"{counted(len(rows.test), 'test row')}, split {how}{by}."
    )
    if asked.missing == "impute":
        yield _paragraph("A blank number takes the training median; a blank category is a level.")
    if asked.categorical:
        yield _paragraph(f"Treated as categories: {listed(asked.categorical, 50)}.")
    yield from _notes(problem.notes)


def _comparison(problem: Problem, comparison: Comparison, with_test: bool) -> Iterator[str]:
    yield _heading("Comparison")
    yield _table(standings.standings_table(comparison))
    yield _paragraph(standings.method_note(problem, comparison), "note")
    yield _figure(figures.ranking_figure(problem, comparison, 90 + 30 * len(comparison.standings)))
    yield _heading("Fold by fold", 3) + _figure(figures.folds_figure(comparison))
    if with_test:
        yield _heading("Test rows", 3)
        yield _table(standings.table_of_test_scores(problem, comparison))
        yield _paragraph(standings.note_on_test_scores(problem), "note")
    if figure := figures.coefficients_figure(comparison):
        yield _heading("The weightiest terms", 3) + _figure(figure)


def _chosen(export: Export, standing: Standing) -> Iterator[str]:
    fitted = export.fitted()
    yield _heading(f"Chosen model: {standing.name}")
    yield _paragraph(
        f"{standings.settings_of(standing.result)}. "
        f"Fitted on {export.fitted_on} ({fitted.train.rows:,})."
    )
    if fitted.smearing is not None:
        yield _paragraph(
            "The coefficients are for the target's logarithm. A prediction is exp(their sum) "
            f"times Duan's smearing factor, {text.number(fitted.smearing)}."
        )
    if excluded := fitted.spec.form.excluded:
        yield _paragraph(f"Rows excluded from training: {listed(excluded, 200)}.")
    yield from _notes(fitted.notes)
    yield from _coefficients(fitted)


def _coefficients(fitted: Fit) -> Iterator[str]:
    """With enough digits to reproduce the model, which at a high degree takes scaled numbers."""
    triangle, numbers = fitted.sample.triangle, fitted.design.encoding.numbers
    shown = equation(fitted.model_without_medians, (triangle.total_squares / triangle.rows) ** 0.5)
    if dates := [f"“{number.name}”" for number in numbers if number.is_date]:
        yield _paragraph(f"Counted in days since 1970: {listed(dates, 50)}.", "note")
    for number, (centre, scale) in zip(numbers, shown.scalings or (), strict=False):
        meaning = f"({number.name} − {centre:.12g}) / {scale:.12g}"
        yield _paragraph(f"Below, “{number.name}” stands for {meaning}.", "note")
    coefficients = [f"{value:.{max(shown.digits, 6)}g}" for value in shown.coefficients]
    table = pd.DataFrame({"Term": fitted.labels, "Coefficient": coefficients})
    if shown.scalings is None and (errors := standard_errors(fitted)) is not None:
        table["Standard error"] = [text.number(error) for error in errors]
    yield _table(table)
    if baselines := baseline_note(fitted.design.encoding):
        yield _paragraph(baselines, "note")


def _diagnostics(problem: Problem, comparison: Comparison, chosen: Standing) -> Iterator[str]:
    yield _heading("Diagnostics")
    yield _heading("Predicted against actual, on the validation folds", 3)
    yield _figure(figures.overlay_figure(problem, comparison, chosen.name))
    yield _heading("Residuals, on the validation folds", 3)
    yield _figure(figures.residuals_figure(problem, comparison))
    yield _heading("The worst-predicted rows", 3)
    yield _table(standings.worst_rows(problem, chosen.result))
    if chosen.name == BASELINE_NAME:
        return
    try:
        plots = diagnostic_plots(diagnose(problem, chosen.result.chosen.form))
    except InputError as error:
        yield _paragraph(f"There are no least-squares diagnostics. {error}", "note")
        return
    yield _paragraph("The next four plots examine least squares with these terms on training rows.")
    for name, title in TITLES.items():
        yield _heading(title, 3) + _figure(plots.figures[name])
        yield _paragraph(getattr(plots.findings, name).text)


def _heading(words: str, level: int = 2) -> str:
    return f"<h{level}>{escape(words)}</h{level}>"


def _paragraph(words: str, style: str = "") -> str:
    return f'<p class="{style}">{escape(words)}</p>'


def _notes(notes: Iterable[Note]) -> Iterator[str]:
    return (_paragraph(note.text, "note") for note in notes)


def _table(cells: pd.DataFrame) -> str:
    def row(tag: str, values: Iterable[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(value)}</{tag}>" for value in values) + "</tr>"

    body = "\n".join(row("td", values) for values in cells.itertuples(index=False))
    return f"<table><thead>{row('th', cells.columns)}</thead>\n{body}</table>"


def _figure(figure: Figure) -> str:
    encoded = msgspec.json.encode(figure, enc_hook=lambda array: array.tolist()).decode()
    return f'<figure data-figure="{escape(encoded)}"></figure>'
