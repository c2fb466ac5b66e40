"""Predicting new rows, with the chosen model or with one that was saved earlier."""

from collections.abc import Hashable

import pandas as pd
import streamlit as st

from regression_core import Problem, ReadOptions
from regression_core.export import Export, SavedModel, open_model, predict_file, score_on
from regression_core.export.files import MAX_MODEL_BYTES
from regression_core.notes import counted, listed
from regression_core.table import SEPARATORS
from regression_ui import text
from regression_ui.views.evaluate.exporting import download
from regression_ui.views.evaluate.ranking import show_table
from regression_ui.widgets import controls, feedback
from regression_ui.workspace import session

_PREVIEW_ROWS = 200
_SCORED_ON = {
    "train": "Its own rows",
    "cross_validation": "Its validation folds",
    "test": "Its test rows",
}


def show_prediction(export: Export) -> None:
    key = SavedModel, export.spec, export.is_refitted
    saved = export.problem.memo.get(key, lambda: SavedModel.of(export.document()))
    feedback.caption(f"With “{export.name}”, fitted on {export.fitted_on}.")
    _predict(export.problem, saved, key)


def show_saved_model(problem: Problem) -> None:
    upload = st.file_uploader(
        "A .pkl or .json saved by this app",
        key="saved_model",
        max_upload_size=MAX_MODEL_BYTES // 2**20,
        help="Nothing is unpickled: only the description at the end of our .pkl is read.",
    )
    if upload is None:
        return
    key = SavedModel, upload.file_id
    saved = problem.memo.get(key, lambda: open_model(upload.getvalue()))
    about = saved.document
    summary = f"“{about.name}” predicts {about.target}. It was fitted on {about.fitted_on}."
    st.markdown(text.markdown(summary))
    _scores(problem, saved, key)
    _predict(problem, saved, key)


def _scores(problem: Problem, saved: SavedModel, key: Hashable) -> None:
    rows = [
        (_SCORED_ON.get(name, name), score.rows, score.rmse, score.mae, score.r2)
        for name, score in saved.document.scores.items()
    ]
    if st.toggle("Score it on the current data", key="score_saved_model"):
        with feedback.explained():
            now = problem.memo.get((score_on, key), lambda: score_on(saved, problem.table))
            rows.append((f"All of {problem.table.name}", now.rows, now.rmse, now.mae, now.r2))
            st.caption("If the model was fitted on some of these rows, that score flatters it.")
    cells = [
        (name, f"{count:,}", text.number(rmse), text.number(mae), text.r_squared(r2))
        for name, count, rmse, mae, r2 in rows
    ]
    show_table(pd.DataFrame(cells, columns=["Scored on", "Rows", "RMSE", "MAE", "R²"]))


def _predict(problem: Problem, saved: SavedModel, key: Hashable) -> None:
    needed = listed(saved.model.encoding.features, 8) or "no column in particular"
    upload = st.file_uploader(f"New rows, with {text.markdown(needed)}", key="new_rows")
    if upload is None:
        return
    options = _reading_options()
    with feedback.progress_bar("Predicting") as progress:
        predictions = problem.memo.get(
            (predict_file, key, upload.file_id, options),
            lambda: predict_file(saved, upload.getvalue(), options, progress),
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        label = f"Download {counted(len(predictions.rows.frame), 'prediction')}"
        download(label, "predictions.csv", predictions.for_excel, "Opens in Excel.", type="primary")
        interval = " A row's true value lies from lower to upper 95% of the time."
        st.caption("The file holds your new rows." + interval * ("lower" in predictions.results))
    wide = {"flags": st.column_config.TextColumn(width="large")}
    st.dataframe(predictions.preview(_PREVIEW_ROWS), placeholder="", column_config=wide)
    feedback.show_notes(predictions.notes)


def _reading_options() -> ReadOptions:
    def chosen(name: str, options: dict[str, str]) -> str | None:
        bound = controls.setting(f"evaluate_export.{name.lower()}", None, str | None)
        names: dict[str | None, str] = {None: "Work it out"}
        return controls.select(name, bound, names | options)

    def typed(name: str) -> str | None:
        bound = controls.setting(f"evaluate_export.{name.lower()}", "")
        return controls.text(name, bound, placeholder="Work it out").strip() or None

    with st.expander("How to read this file"), session.folded(), st.container(horizontal=True):
        return ReadOptions(
            encoding=typed("Encoding"),
            separator=chosen("Separator", SEPARATORS),
            decimal=chosen("Decimal", {".": "point", ",": "comma"}),
            sheet=typed("Sheet"),
        )
