"""Fractions and chances, as the reader's language writes them."""

from kronika.core.text import current_language


def decimal(value: float, form: str = ".1f") -> str:
    text = format(value, form)
    return text.replace(".", ",") if current_language() == "pl" else text


def percent(chance: float) -> str:
    """A chance that is not nothing never reads as 0%, nor one short of certain as 100%."""
    if 0 < chance < 0.0005:
        return f"<{decimal(0.1)}%"
    return f">{decimal(99.9)}%" if 0.9995 <= chance < 1 - 1e-12 else f"{decimal(100 * chance)}%"
