"""The columns, rows, headings and merged cells of one chart."""
