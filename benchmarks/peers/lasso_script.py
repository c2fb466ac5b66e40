"""What `regression-explorer fit FILE --target COLUMN --model lasso` replaces."""

import sys

import pandas as pd
from sklearn.linear_model import LassoCV
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

features = pd.read_csv(sys.argv[1], sep=sys.argv[3])
target = features.pop(sys.argv[2])
train, test, train_target, test_target = train_test_split(
    features, target, test_size=0.2, random_state=0
)
model = make_pipeline(StandardScaler(), LassoCV(cv=10)).fit(train, train_target)
print(model.score(test, test_target))
