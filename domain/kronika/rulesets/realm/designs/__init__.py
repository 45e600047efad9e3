"""A kingdom's own unit types: asking for one, keeping it secret, and passing it on."""
