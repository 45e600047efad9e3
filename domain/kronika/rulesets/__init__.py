"""The built-in games. Each package's `RULE_SET` is its manifest."""
