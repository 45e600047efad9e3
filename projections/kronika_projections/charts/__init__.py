"""Charts as SVG with no ids, styles or scripts. Their words take the colour of the page's text."""
