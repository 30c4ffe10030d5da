"""The largest input that is read. Each is far above what a real rulebook needs."""

FILE_BYTES = 1024**3  # any file
TEXT_BYTES = 32 * 1024**2  # plain text, Markdown, CSV and HTML
UNPACKED_BYTES = 512 * 1024**2  # all the parts of a zipped document, such as a DOCX
MARKUP_BYTES = 64 * 1024**2  # those of its parts that hold its text
CELLS = 1_000_000  # of a workbook
PAGES = 5_000  # of one file
PIXELS = 200_000_000  # one image
NESTING = 200  # elements, lists or headings inside one another
