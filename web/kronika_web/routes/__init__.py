"""One function for each page. It reads through its `RequestContext`, and never writes."""
