"""What people call the kinds of thing in a campaign, and the values that each has."""

from kronika.core.text import N_, _

KINDS = {
    "army": N_("army"),
}
FIELDS = {
    "treasury": N_("treasury"),
}
BOOKKEEPING: frozenset[str] = frozenset()


def kind_name(kind: str) -> str:
    return _(KINDS.get(kind, kind))


def field_name(path: str) -> str | None:
    """None for a counter that only the program cares about."""
    parts = path.split(".")
    if parts[-1] in BOOKKEEPING:
        return None
    return ", ".join(_(FIELDS.get(part, part)) for part in parts)
