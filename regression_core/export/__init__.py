"""A model that outlives the app: as JSON, as a scikit-learn pipeline, and as a script."""

from regression_core.export.document import Document
from regression_core.export.files import open_model, to_json, to_pickle
from regression_core.export.predicting import Predictions, predict_file, score_on
from regression_core.export.restoring import SavedModel
from regression_core.export.saving import Export
from regression_core.export.script import script
from regression_core.export.sources import data_csv, file_name, has_file, usage

__all__ = [
    "Document",
    "Export",
    "Predictions",
    "SavedModel",
    "data_csv",
    "file_name",
    "has_file",
    "open_model",
    "predict_file",
    "score_on",
    "script",
    "to_json",
    "to_pickle",
    "usage",
]
