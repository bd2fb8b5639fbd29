"""Writes test/fixtures/metrics.json: seeded predictions, full of ties, with scikit-learn's scores for them.

Run from the repository root: python test/oracles/metrics.py
"""

import json

import numpy as np
import sklearn
from sklearn import metrics
from sklearn.dummy import DummyClassifier

random = np.random.default_rng(5)


def class_scores(actual, predicted, probabilities, weights):
    width = probabilities.shape[1]
    common = dict(sample_weight=weights)
    ranked = probabilities[:, 1] if width == 2 else probabilities
    return dict(
        accuracy=metrics.accuracy_score(actual, predicted, **common),
        balancedAccuracy=metrics.balanced_accuracy_score(actual, predicted, **common),
        auc=metrics.roc_auc_score(actual, ranked, multi_class="ovr", **common),
        averagePrecision=np.mean([metrics.average_precision_score(actual == k, probabilities[:, k], **common)
                                  for k in ([1] if width == 2 else range(width))]),
        logLoss=metrics.log_loss(actual, probabilities, **common),
        brier=metrics.brier_score_loss(actual, ranked, **common),
    )


def classification(rows, width, votes, weighted):
    actual = np.concatenate([np.arange(width), random.integers(0, width, rows - width)])
    leaning = random.dirichlet(np.ones(width), rows) + 0.4 * np.eye(width)[actual]
    probabilities = np.array([random.multinomial(votes, p / p.sum()) / votes for p in leaning])
    predicted = probabilities.argmax(axis=1)
    weights = random.integers(1, 20, rows) / 4 if weighted else None
    common = dict(sample_weight=weights, zero_division=0)
    expected = class_scores(actual, predicted, probabilities, weights)
    average = "binary" if width == 2 else "macro"
    headline = metrics.precision_recall_fscore_support(actual, predicted, average=average, **common)
    expected.update(zip(["precision", "recall", "f1"], headline))
    expected["confusion"] = metrics.confusion_matrix(actual, predicted, sample_weight=weights)
    expected["perClass"] = [
        dict(precision=precision, recall=recall, f1=f1, support=support,
             auc=metrics.roc_auc_score(actual == k, probabilities[:, k], sample_weight=weights))
        for k, (precision, recall, f1, support)
        in enumerate(zip(*metrics.precision_recall_fscore_support(actual, predicted, **common)))
    ]
    dummy = DummyClassifier(strategy="prior").fit(probabilities, actual, sample_weight=weights)
    expected["baseline"] = class_scores(
        actual, dummy.predict(probabilities), dummy.predict_proba(probabilities), weights)
    return dict(actual=actual, predicted=predicted, probabilities=probabilities, weights=weights,
                expected=expected)


def number_scores(actual, predicted, weights):
    common = dict(sample_weight=weights)
    has_logs = min(actual.min(), predicted.min()) > -1
    return dict(
        rmse=metrics.root_mean_squared_error(actual, predicted, **common),
        mae=metrics.mean_absolute_error(actual, predicted, **common),
        r2=metrics.r2_score(actual, predicted, **common),
        rmsle=metrics.root_mean_squared_log_error(actual, predicted, **common) if has_logs else None,
    )


def regression(rows, lowest, weighted):
    actual = lowest + random.integers(0, 40, rows) / 2
    predicted = actual + random.integers(-3, 9, rows) / 4
    weights = random.integers(1, 20, rows) / 4 if weighted else None
    expected = number_scores(actual, predicted, weights)
    expected["baseline"] = number_scores(actual, np.full(rows, np.average(actual, weights=weights)), weights)
    return dict(actual=actual, predicted=predicted, weights=weights, expected=expected)


examples = dict(
    scikitLearn=sklearn.__version__,
    classification=[classification(rows, width, votes, weighted)
                    for rows, width, votes in [(40, 2, 1), (80, 2, 8), (60, 2, 1024), (90, 3, 4), (120, 6, 16)]
                    for weighted in (False, True)],
    regression=[regression(40, lowest, weighted) for lowest in (0, -10, 1e6) for weighted in (False, True)],
)
with open("test/fixtures/metrics.json", "w") as file:
    json.dump(examples, file, default=lambda value: value.tolist(), separators=(",", ":"))
