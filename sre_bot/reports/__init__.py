"""Pure rendering: Markdown, timelines, postmortems and charts."""
