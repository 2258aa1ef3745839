"""Words, charts and the HTML page."""
