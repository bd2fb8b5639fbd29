"""Answers each line of JSON from record-cart.js with scikit-learn's tree, or null where ties decide it."""

import json
import sys

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

PARAMETERS = {
    "criterion": "criterion",
    "maxDepth": "max_depth",
    "minRowsPerLeaf": "min_samples_leaf",
    "minRowsPerSplit": "min_samples_split",
    "costComplexity": "ccp_alpha",
    "classWeights": "class_weight",
}


def matrix(records):
    return np.array([[cell for name, cell in record.items() if name[0] == "x"] for record in records], float)


def solve(train, probe, options):
    settings = {PARAMETERS[name]: value for name, value in options.items() if name in PARAMETERS}
    if isinstance(settings.get("class_weight"), dict):
        settings["class_weight"] = {int(label): weight for label, weight in settings["class_weight"].items()}
    classifies = options["task"] == "classification"
    x, probe_x = matrix(train), matrix(probe)
    y, weights = [record["y"] for record in train], [record.get("weight", 1) for record in train]

    def grow(sign, weights, **more):
        tree = (DecisionTreeClassifier if classifies else DecisionTreeRegressor)(**settings, **more)
        tree.fit(sign * x, y, weights)
        return int(tree.get_n_leaves()), (tree.predict_proba if classifies else tree.predict)(sign * probe_x)

    leaves, answers = grow(1, weights, random_state=0)
    # Shaking the order of features, the direction of thresholds and the weights makes a tie fall both ways.
    for seed in range(24):
        shaken = np.random.default_rng(seed).normal(1, 1e-8, len(y)) * weights
        other_leaves, others = grow((-1) ** seed, shaken, random_state=seed, min_impurity_decrease=1e-14)
        if other_leaves != leaves or not np.allclose(answers, others, rtol=0, atol=1e-6):
            return None
    return {"leaves": leaves, "answers": answers.tolist()}


for line in sys.stdin:
    print(json.dumps(solve(**json.loads(line))), flush=True)
