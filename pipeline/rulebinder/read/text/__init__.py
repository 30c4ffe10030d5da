"""Plain text and Markdown: lines become blocks."""
