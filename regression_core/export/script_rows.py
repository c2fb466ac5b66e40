"""The part of a script that loads the file and arrives at the same training and test rows."""

import numpy as np

from regression_core.design.defaults import counter_columns
from regression_core.design.problem import Problem
from regression_core.export.saving import Export
from regression_core.export.sources import load
from regression_core.table.loading import literal, wrapped


def row_lines(export: Export) -> list[list[str]]:
    """Paragraphs of code that leave `train` and, where rows are held out, `test`."""
    problem, asked = export.problem, export.problem.preparation
    needed = [asked.target, *export.fitted().design.encoding.features]
    needed += problem.form.features if asked.missing == "drop" else ()
    needed += _compared(problem) if asked.drop_duplicates else ()
    if asked.split.column and asked.split.kind in ("time", "group"):
        needed.append(asked.split.column)
    needed = list(dict.fromkeys(needed))
    return [
        _loading(problem, needed),
        [*_typing(problem, needed), *_numbering(export), *_leaving_out(problem)],
        [*_splitting(export), *_excluding(export)],
    ]


def _compared(problem: Problem) -> list[str]:
    counters = counter_columns(problem.table)
    return [name for name in problem.table.columns if name not in counters]


def _loading(problem: Problem, needed: list[str]) -> list[str]:
    table, test = problem.table, problem.test_table
    lines = [load(table, needed, "DATA")]
    if test is None:
        return lines
    shared = [n for n in needed if n in test.frame and test.kind(n) == table.kind(n)]
    return [
        *lines,
        "own_rows = frame",
        load(test, shared, "TEST_DATA"),
        *wrapped("test_rows = frame[[", map(literal, shared), "]]"),
        "frame = pd.concat([own_rows, test_rows], ignore_index=True)",
    ]


def _typing(problem: Problem, needed: list[str]) -> list[str]:
    lines = []
    kinds = {name: problem.table.kind(name) for name in needed}
    if any(kind == "text" and problem.frame[name].hasnans for name, kind in kinds.items()):
        lines.append('frame = frame.replace("", np.nan)')
    for name in (name for name in needed if kinds[name] == "date"):
        column = f"frame[{literal(name)}]"
        lines.append(f'{column} = ({column} - pd.Timestamp("1970-01-01")) / pd.Timedelta(days=1)')
    return lines


def _numbering(export: Export) -> list[str]:
    return ["frame = frame.reset_index(drop=True)"] if export.spec.form.excluded else []


def _leaving_out(problem: Problem) -> list[str]:
    asked, lines = problem.preparation, []
    required = ["TARGET"]
    if asked.missing == "drop":
        required += map(literal, problem.form.features)
    if asked.split.kind == "time" and asked.split.column:
        required.append(literal(asked.split.column))
    if asked.drop_duplicates:
        compared = map(literal, _compared(problem))
        lines += wrapped("frame = frame.drop_duplicates(subset=[", compared, "])")
    return lines + wrapped("frame = frame.dropna(subset=[", required, "])")


def _splitting(export: Export) -> list[str]:
    split = export.problem.preparation.split
    if not export.has_test_rows:
        return ["train = frame"]
    if split.kind == "file":
        return ["train, test = frame.loc[: len(own_rows) - 1], frame.loc[len(own_rows) :]"]
    size = f"test_size={split.test_size or 0.2}"
    column = literal(split.column or "")
    if split.kind == "time":
        order = [f'frame = frame.sort_values({column}, kind="stable")'] if split.column else []
        return [*order, f"train, test = train_test_split(frame, {size}, shuffle=False)"]
    if split.kind == "group":
        return [
            f"groups, _ = pd.factorize(frame[{column}], sort=True)",
            f"splitter = GroupShuffleSplit(n_splits=1, {size}, random_state={split.seed})",
            "positions = next(splitter.split(frame, groups=groups))",
            "train, test = (frame.iloc[rows] for rows in positions)",
        ]
    return [f"train, test = train_test_split(frame, {size}, random_state={split.seed})"]


def _excluding(export: Export) -> list[str]:
    form, lines = export.spec.form, []
    if form.excluded:
        positions = np.flatnonzero(export.problem.table.frame.index.isin(form.excluded))
        lines.append("# The rows that were excluded in the app, counted from 0.")
        lines += wrapped("train = train.drop([", map(str, positions), '], errors="ignore")')
    if form.complete_rows_only and export.fitted().design.encoding.numbers:
        lines.append("train = train.dropna(subset=NUMBERS)")
    return lines
