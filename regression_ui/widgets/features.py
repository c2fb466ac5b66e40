"""Narrowing a page down to one of the prepared features."""

from regression_core.notes import counted
from regression_ui.widgets import controls


def choose_feature(
    page: str, features: tuple[str, ...], meaning: str, width: int | str = "stretch"
) -> str | None:
    """None stands for all of them. A lone feature needs no control."""
    if len(features) == 1:
        return None
    everything: dict[str | None, str] = {None: f"All {counted(len(features), 'feature')}"}
    return controls.select(
        "Predict from",
        controls.setting(f"{page}.feature", None, str | None),
        everything | {name: name for name in features},
        help=meaning,
        width=width,
    )
