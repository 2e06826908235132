"""What a run of training keeps on disk: the learner, and the decisions of its latest rounds."""

import pickle

import numpy as np

REMEMBERED_ROUNDS = 100


class Checkpoints:
    def __init__(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._learner = folder, folder / "learner.pickle"

    def latest(self):
        """Give the number of finished rounds and the learner after them, or None."""
        return pickle.loads(self._learner.read_bytes()) if self._learner.exists() else None

    def decisions(self, last):
        numbers = range(1, last + 1)[-REMEMBERED_ROUNDS:]
        return [np.load(self._round(number), mmap_mode="r") for number in numbers]

    def add(self, number, decisions, learner):
        """The learner is replaced last and at once, so a round counts only when it is whole."""
        np.save(self._round(number), decisions)
        draft = self._learner.with_suffix(".new")
        draft.write_bytes(pickle.dumps((number, learner)))
        draft.replace(self._learner)
        self._round(number - REMEMBERED_ROUNDS).unlink(missing_ok=True)

    def _round(self, number):
        return self._folder / f"round-{number}.npy"
