"""For comparing what is shown with what then happens."""

from pathlib import Path

from shipyard_gui.rules.dice.sources import Sampler

CASES = Path(__file__).parent / "cases"  # battles saved by 1.0.0


class Recording(Sampler):
    """Random dice that keep every question, one shot at a time."""

    def __init__(self, random):
        super().__init__(random.random)
        self.asked = []

    def ask(self, question):
        self.asked.append(question)
        return super().ask(question)

    def attempt(self, question, tries):
        return 1, self.ask(question)
