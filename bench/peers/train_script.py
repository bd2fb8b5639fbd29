"""The script that `copse train` stands in for. Arguments: file, target, trees, threads, output, ignored…"""

import pickle
import sys

import pandas
from sklearn.ensemble import RandomForestClassifier

path, target, trees, threads, output, *ignored = sys.argv[1:]
table = pandas.read_csv(path).drop(columns=ignored).dropna(subset=target)
labels = table.pop(target)
for name in table.select_dtypes(exclude="number"):
    table[name] = table[name].astype("category").cat.codes
forest = RandomForestClassifier(int(trees), n_jobs=int(threads)).fit(table, labels)
with open(output, "wb") as file:
    pickle.dump(forest, file)
