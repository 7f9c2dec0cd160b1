"""The record sheet."""

from ...blocks import Block, Card, Facts, Prose, Tracks
from ...book import Paper
from ...design import Design
from ...values import Table
from . import tracks
from .design import ExatmoDesign
from .kit import kit_of
from .rulings import RULINGS
from .state import State


class ExatmoPaper(Paper):
    def sheet(self, design: Design, state: State, rulings: Table) -> tuple[Block, ...]:
        kit = kit_of(design)
        return (
            Facts("Figures", ExatmoDesign().derived(design)),
            Tracks("The onion", tracks.onion(kit, state) + tracks.stores(kit, state)),
            Tracks("Systems", tracks.systems(kit, state, rulings["computer_is_bridge"])),
        )

    def cards(self, design: Design, rulings: Table) -> tuple[Card, ...]:
        return ()

    def reference(self, rulings: Table) -> tuple[Block, ...]:
        return (Prose("Rulings", tuple(f"{f.label}: {rulings[f.key]}" for f in RULINGS)),)
