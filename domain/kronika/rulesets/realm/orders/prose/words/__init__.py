"""From a line's text to its terms."""
