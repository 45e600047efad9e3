"""The map for people: as text, SVG and PNG."""
