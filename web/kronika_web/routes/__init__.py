"""One function for each page. It reads through its `Visit`, and never writes."""
