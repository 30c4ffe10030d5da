"""What the readers of HTML, Markdown, Word, OpenDocument, EPUB and spreadsheets share."""
