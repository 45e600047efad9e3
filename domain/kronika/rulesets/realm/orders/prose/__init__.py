"""Reading a post as players write it. docs/architecture.md tells how the parts fit."""
