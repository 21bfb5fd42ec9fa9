"""Fits the weights of the pass "predict" to profiles of real programs.

    make fit-branches

builds the ten programs with their profiles, which makes the plugin write one
line for each branch that ran, and rewrites plugin/passes/predict/weights.def
from those.  The control group is never used.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import math
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

ROUNDS = 400
STEP = 0.05
# Pulls every weight towards zero, so that rare features count for little.
SHRINKAGE = 0.0015
LEAST_BRANCHES = 12
LEAST_WEIGHT = 0.05


class Sample(NamedTuple):
    """A branch: how much it matters, how it went and what it looks like."""

    importance: float
    chance: float
    features: dict[str, float]


def read_samples(path: Path) -> list[Sample]:
    """Hot branches matter more, but no single one decides."""
    samples = []
    for line in sorted(path.read_text().splitlines()):
        count, chance, *pairs = line.split()
        features = {name: float(value) for name, value in
                    (pair.split("=") for pair in pairs) if float(value)}
        samples.append(Sample(int(count) ** 0.25, float(chance), features))
    return samples


def fit(samples: list[Sample]) -> dict[str, float]:
    """Logistic regression, by gradient descent with momentum."""
    seen = Counter(name for sample in samples for name in sample.features)
    weights = {name: 0.0 for name in sorted(seen)
               if seen[name] >= LEAST_BRANCHES}
    speed = dict(weights)
    total = sum(sample.importance for sample in samples)
    for _ in range(ROUNDS):
        slope = {name: SHRINKAGE * weights[name] for name in weights}
        for importance, chance, features in samples:
            known = [pair for pair in features.items() if pair[0] in weights]
            score = sum(weights[name] * value for name, value in known)
            error = importance * (1 / (1 + math.exp(-score)) - chance) / total
            for name, value in known:
                slope[name] += error * value
        for name in weights:
            speed[name] = 0.9 * speed[name] + slope[name]
            weights[name] -= 10 * STEP * speed[name]
    return weights


def main() -> None:
    """Print the table for the file of samples that is named."""
    print("/* The log-odds of each feature, written by \"make fit-branches\"."
          "\n   SPDX-License-Identifier: GPL-3.0-or-later  */\n")
    for name, weight in fit(read_samples(Path(sys.argv[1]))).items():
        if abs(weight) >= LEAST_WEIGHT:
            print(f'{{ "{name}", {weight:.2f} }},')


if __name__ == "__main__":
    main()
