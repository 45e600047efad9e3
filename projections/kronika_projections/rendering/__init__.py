"""Documents as plain text, Markdown, BBCode or HTML. Users' text stays text in each."""
