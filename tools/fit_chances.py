"""Fit the winning chances to how often the hints win: `python -m tools.fit_chances`."""

import json

import numpy as np

from benchmarks.chances import EVERY
from benchmarks.deal_runs import deal_options, deals
from benchmarks.hints import follow_hints
from games.solver import chances
from games.solver.kernel.tableau import STAGES

FITTING_DEALS = 500_001  # lower numbers are kept for measuring
_PULL = 300  # of each stage's fit towards the common one, in positions


def fit(samples: list[tuple[int, bool, float]]) -> list[list[float]]:
    """Logistic regression: an offset and a slope that all stages share, and each one's own."""
    unsettled = [sample for sample in samples if np.isfinite(sample[-1])]
    rows_left, won, estimate = np.array(unsettled, float).T
    shares = np.c_[np.ones(STAGES), np.eye(STAGES)]
    stages = shares[rows_left.astype(int)]
    inputs = np.c_[stages, stages * estimate[:, None]]
    pull = np.diag([0.01, *[_PULL] * STAGES] * 2)
    weights = np.zeros(inputs.shape[1])
    for _ in range(25):
        said = (1 + np.tanh(inputs @ weights / 2)) / 2
        curvature = (inputs.T * said * (1 - said)) @ inputs + pull
        weights += np.linalg.solve(curvature, inputs.T @ (won - said) - pull @ weights)
    return (shares @ weights.reshape(2, -1).T).round(3).tolist()


def main() -> None:
    parser = deal_options(__doc__)
    parser.set_defaults(deals=2000, first=FITTING_DEALS)
    options, samples = parser.parse_args(), []
    for number, start in enumerate(deals(options)):
        game, positions = follow_hints(start)
        for position in positions[number % EVERY : -1 : EVERY]:
            samples.append((position.rows_left, game.end.is_won, chances.estimate(position)))
    fits = {**chances.fits(), options.rules: fit(samples)}
    chances.FILE.write_text(json.dumps(fits, separators=(",", ":")) + "\n", encoding="utf-8")
    print(f"Wrote {chances.FILE}.")


if __name__ == "__main__":
    main()
