"""Commands that belong to no rule set: loose rolls and house rules."""
