"""What `regression-explorer predict MODEL FILE` replaces."""

import sys

import joblib
import pandas as pd

frame = pd.read_csv(sys.argv[2])
frame.assign(prediction=joblib.load(sys.argv[1]).predict(frame)).to_csv(sys.stdout, index=False)
