"""One round of a battle, which real play and the odds both run."""
