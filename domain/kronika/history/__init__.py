"""Working with a campaign's past: reading it, comparing it, amending it and proving it."""
