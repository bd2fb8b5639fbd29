"""oneDAL, or scikit-learn and its companions, behind the line protocol of peers.js."""

import importlib.metadata
import json
import os
import pickle
import resource
import sys
import time
import warnings

import numpy as np

LIBRARY, THREADS = sys.argv[1], int(sys.argv[2])
warnings.simplefilter("ignore")

if LIBRARY == "onedal":
    from sklearnex import ensemble
else:
    from sklearn import ensemble
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

PARAMETERS = {
    "trees": "n_estimators",
    "featuresPerSplit": "max_features",
    "minRowsPerLeaf": "min_samples_leaf",
    "maxDepth": "max_depth",
    "outOfBag": "oob_score",
    "seed": "random_state",
    "monotonic": "monotonic_cst",
}


def timed(work):
    start, start_cpu = time.perf_counter(), time.process_time()
    value = work()
    seconds = time.perf_counter() - start
    return value, {"seconds": seconds, "busyCores": (time.process_time() - start_cpu) / seconds}


def parameters(options):
    return {PARAMETERS[name]: value for name, value in options.items() if name != "algorithm"}


class Peer:
    def version(self):
        from sklearn import __version__ as sklearn_version

        if LIBRARY == "onedal":
            return {"version": importlib.metadata.version("scikit-learn-intelex")}
        companions = [f"{name} {importlib.metadata.version(name)}" for name in ("pandas", "shap", "onnxruntime")]
        return {"version": f"{sklearn_version} ({', '.join(companions)})"}

    def load(self, task, isCategory, weighted, train, test):
        def read(part):
            return np.fromfile(part["path"], np.float32).reshape(-1, part["rows"])

        self.model = None
        self.classifies, self.is_category = task == "classification", isCategory
        width, columns = len(isCategory), read(train)
        self.x, self.y = columns[:width].T, columns[width]
        self.weights = columns[width + 1] if weighted else None
        self.test_x = np.ascontiguousarray(read(test)[:width].T)
        if LIBRARY == "onedal":
            self.x = np.ascontiguousarray(self.x)
        return {}

    def one_hot(self):
        from sklearn.compose import make_column_transformer
        from sklearn.preprocessing import OneHotEncoder

        encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False, dtype=np.float32)
        spread = make_column_transformer((encoder, self.is_category), remainder="passthrough")
        self.x, self.test_x = np.asfortranarray(spread.fit_transform(self.x)), spread.transform(self.test_x)
        return {}

    def learner(self, options):
        settings = {"random_state": 1, **parameters(options)}
        if options.get("algorithm") == "cart":
            return (DecisionTreeClassifier if self.classifies else DecisionTreeRegressor)(**settings)
        kind = "ExtraTrees" if options.get("algorithm") == "extra-trees" else "RandomForest"
        return getattr(ensemble, kind + ("Classifier" if self.classifies else "Regressor"))(n_jobs=THREADS, **settings)

    def fit(self, options):
        self.model = self.learner(options)
        _, timing = timed(lambda: self.model.fit(self.x, self.y, sample_weight=self.weights))
        # sklearnex falls back to scikit-learn in silence on input that oneDAL does not take.
        if LIBRARY == "onedal" and not hasattr(self.model, "_onedal_estimator"):
            sys.exit("sklearnex did not use oneDAL for this fit.")
        return timing

    def predict(self, chances):
        answer = (lambda x: self.model.predict_proba(x)[:, 1]) if chances else self.model.predict
        answers, timing = timed(lambda: answer(self.test_x))
        return {**timing, "answers": answers.tolist()}

    def model_size(self):
        return {"bytes": len(pickle.dumps(self.model))}

    def leaves(self):
        trees = getattr(self.model, "estimators_", [self.model])
        return {"leaves": sum((tree.tree_.node_count + 1) // 2 for tree in trees)}

    def search(self, options, grid, folds):
        """A forest a core, which is scikit-learn's faster way to use the cores. No grid is cross-validation."""
        from joblib import parallel_config
        from sklearn.model_selection import GridSearchCV, KFold, StratifiedKFold

        splitter = (StratifiedKFold if self.classifies else KFold)(folds, shuffle=True, random_state=1)
        scoring = "accuracy" if self.classifies else "neg_root_mean_squared_error"
        forest = self.learner(options).set_params(n_jobs=1)
        search = GridSearchCV(forest, parameters(grid), scoring=scoring, cv=splitter, refit=bool(grid))
        with parallel_config(n_jobs=THREADS):
            _, timing = timed(lambda: search.set_params(n_jobs=THREADS).fit(self.x, self.y))
        return {**timing, "score": abs(search.best_score_)}

    def shap(self, rows):
        import shap

        explainer = shap.TreeExplainer(self.model)
        return timed(lambda: explainer.shap_values(self.test_x[:rows], check_additivity=False))[1]

    def outliers(self, options):
        """Scoring takes its threads from joblib, and small tables are quicker without any."""
        from joblib import parallel_config

        def attempt(threads):
            forest = ensemble.IsolationForest(n_jobs=1, **parameters(options))
            with parallel_config("threading", n_jobs=threads):
                return timed(lambda: -forest.fit(self.x).score_samples(self.test_x))

        answers, timing = min(map(attempt, {1, THREADS}), key=lambda result: result[1]["seconds"])
        return {**timing, "answers": answers.tolist()}

    def start_onnx(self):
        import onnxruntime
        from skl2onnx import to_onnx

        graph = to_onnx(self.model, self.test_x[:1], options={"zipmap": False} if self.classifies else None)
        self.sessions = []
        for threads in {1, THREADS}:
            settings = onnxruntime.SessionOptions()
            settings.intra_op_num_threads = threads
            settings.add_session_config_entry("session.force_spinning_stop", "1")
            self.sessions.append(onnxruntime.InferenceSession(graph.SerializeToString(), settings))
        return {}

    def onnx_rows(self, rows):
        """One call a row, on whichever of one thread and all threads is faster."""
        feeds = [{"X": self.test_x[row : row + 1]} for row in range(rows)]
        timings = [timed(lambda: [session.run(None, feed) for feed in feeds])[1] for session in self.sessions]
        return min(timings, key=lambda timing: timing["seconds"])

    def read_csv(self, path, header):
        import pandas

        return timed(lambda: pandas.read_csv(path, header=0 if header else None))[1]

    def peak_memory(self):
        unit = 1 if sys.platform == "darwin" else 1024
        return {"peakBytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit}


# Only answers may reach standard output: whatever a library prints goes to standard error.
answers = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)
peer = Peer()
for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps(getattr(peer, request.pop("action"))(**request)), file=answers, flush=True)
