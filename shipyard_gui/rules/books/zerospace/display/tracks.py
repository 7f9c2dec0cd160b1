"""A ship's damage as a track, for the panel and the sheet alike."""

from shipyard_gui.rules.blocks import Mark, Track

from ..combat.condition import Condition, badly_damaged, badly_damaged_at


def integrity_track(now: Condition) -> Track:
    full, threshold = now.spec.integrity, badly_damaged_at(now.spec)
    marks = [Mark(0, "disabled")]
    if threshold:
        unless = " if its field is down" if now.spec.integrity_field else ""
        marks.insert(0, Mark(threshold, f"−1 die on attack and defence{unless}"))
    left = max(0, full - now.state.lost)
    status = ""
    if not left:
        status = "disabled"
    elif badly_damaged(now):
        status = "−1 die"
    return Track("Integrity", full, left, tuple(marks), status=status)
