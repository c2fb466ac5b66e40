"""What the prepared data looks like, and what in it deserves a second look."""

from contextlib import suppress
from dataclasses import replace

import streamlit as st

from regression_core import InputError, Problem
from regression_core.design.design import design_of
from regression_core.exploring.audit import giveaways, leaks
from regression_core.exploring.profile import correlations, missing_words
from regression_core.notes import counted, listed
from regression_ui import text
from regression_ui.figures.data import correlation_figure, target_figure
from regression_ui.live import Panel, Scene
from regression_ui.live.mount import live_chart
from regression_ui.views.upload.reading import current_upload
from regression_ui.widgets import controls, feedback
from regression_ui.workspace import Upload, Workspace

_MOST_CORRELATED = 15


def show_verdict(problem: Problem) -> str:
    """Says what is predicted from what, and returns the feature that is most worth drawing."""
    features = problem.form.features
    inputs = listed(features) if len(features) <= 2 else counted(len(features), "feature")
    sentence = f"Predicting {problem.target_name} from {inputs}"
    closest = features[0]
    # Too many terms is said below, and must not take away the controls that would mend it.
    with suppress(InputError), feedback.progress_bar("Looking through the rows") as progress:
        terms = design_of(problem, problem.form, progress).encoding.terms
        matrix = correlations(problem, 1)
        if len(matrix) > 1:
            label, r = matrix.index[1], matrix.iloc[0, 1]
            closest = next(term.features[0] for term in terms[1:] if term.label == label)
            sentence += f". On the training rows it moves most with {label}" * (len(terms) > 2)
            sentence += f" (correlation {r:.2f})"
    feedback.verdict(f"{sentence}.")
    return closest


def show_scatter(problem: Problem, closest: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="against"):
        st.caption("Training rows: the target against", width="content")
        bound = controls.setting("upload_data.against", closest)
        feature = controls.select(
            "Against", bound, problem.form.features, label_visibility="collapsed"
        )
    figure, note = problem.memo.get(
        (target_figure, feature), lambda: target_figure(problem, feature)
    )
    live_chart(Scene([Panel(figure)], height=300, label="The target"), key="target_chart")
    if note:
        feedback.caption(note)


def show_cautions(workspace: Workspace) -> None:
    problem = workspace.problem
    feedback.show_notes([*workspace.source.table.notes, *problem.notes], most_in_view=6)
    _offer_missing_words(workspace)
    for note in problem.memo.get(leaks, lambda: leaks(problem)):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f":orange[:material/flag:] {text.markdown(note.text)}", width="content")
            if note.code == "crossing_duplicates":
                controls.button(
                    "Remove the repeats", lambda: workspace.prepare(drop_duplicates=True)
                )
            elif len(problem.form.features) > 1:
                name = giveaways(problem)[-1]
                controls.button(f"Leave out {text.markdown(name)}", _leave_out, workspace, name)


def show_correlations(problem: Problem) -> None:
    feedback.chart(correlation_figure(correlations(problem, _MOST_CORRELATED)))
    st.caption(
        f"The target and up to {_MOST_CORRELATED} terms that move most with it, on the training "
        "rows as the models see them. Features that move together share their effect, which makes "
        "each one's coefficient less certain."
    )


def _offer_missing_words(workspace: Workspace) -> None:
    table, upload = workspace.source.table, current_upload(workspace)
    words = table.memo.get(missing_words, lambda: missing_words(table))
    if not (words and upload):
        return
    columns = dict.fromkeys(name for names in words.values() for name in names)
    sentence = (
        f"{listed(f'“{word}”' for word in words)} in {listed(columns, 3)} may be real values, "
        "so they count as levels."
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(f":material/info: {text.markdown(sentence)}", width="content")
        for word in words:
            label = f"Treat {text.markdown(word)} as missing"
            controls.button(label, _call_missing, workspace, upload, word, size="small")


def _leave_out(workspace: Workspace, name: str) -> None:
    workspace.prepare(features=tuple(n for n in workspace.problem.form.features if n != name))


def _call_missing(workspace: Workspace, upload: Upload, word: str) -> None:
    options = replace(upload.options, na=(*upload.options.na, word))
    workspace.upload = replace(upload, options=options)
