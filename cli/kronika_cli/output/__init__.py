"""From a reply to a terminal or a file."""
