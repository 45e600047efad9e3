import msgspec

from kronika.core.rules import RuleChanged
from kronika.core.text import _
from kronika_projections.narration import sentence


def tell_value(value: object) -> str:
    """A house rule's value, as it would be typed."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


@sentence(RuleChanged, tone="accent")
def rule_changed(event: RuleChanged) -> str:
    changes = ", ".join(
        f"{'.'.join(filter(None, (event.rule, path)))} = {tell_value(value)}"
        for path, value in event.changes.items()
    )
    if event.value is None:
        return _("Back to the default from now on: {changes}.", changes=changes)
    return _("House rule from now on: {changes}.", changes=changes)
