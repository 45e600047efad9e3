"""A character's lasting state, which both fighting rule sets read and change."""
