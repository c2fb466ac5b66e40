"""What is known about generated data, for as long as it still holds."""

from regression_core.examples import Example
from regression_core.examples.generators import OfFeatures
from regression_ui.workspace import Workspace


def generated(workspace: Workspace) -> Example | None:
    """The example, if its formula still describes the target that is being fitted."""
    example, form = workspace.source.example, workspace.form
    if example is None or not example.generated or workspace.contents.work.unedited:
        return None
    is_own_target = workspace.problem.target_name == example.target and not form.log_target
    return example if is_own_target else None


def true_curve(workspace: Workspace) -> OfFeatures | None:
    """The truth, where it depends on one feature alone."""
    example = generated(workspace)
    return example.truth if example and len(example.table.columns) == 2 else None
