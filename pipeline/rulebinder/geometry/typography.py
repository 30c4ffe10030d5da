"""Measures of type that layout and the chart engine share."""

# Sizes, as multiples of the type that they are compared with.
SMALL_TYPE = 0.92  # notes and captions are set at least a point under 10-point text
CAPTION_TYPE = 0.88  # labels in figures are smaller still
SAME_TYPE = 1.05  # up to this, two sizes are one type, measured roughly
HEADING_TYPE = 1.15  # the smallest step up that designers use for a heading
DISPLAY_TYPE = 1.3  # plainly larger than the text, whatever its weight
PAGE_HEADING_TYPE = 1.8  # larger type heads the page, and not one of its charts

# Distances, in ems.
EXACT = 0.2  # edges or baselines that one program set in line differ by less
IN_LINE = 0.3  # the same, with room for the side bearings of letters and for OCR
FLUSH = 0.5  # an indent or a ragged edge is wider
LINE_WHITE = 0.4  # between two lines of one paragraph or cell, at most
BREAK_WHITE = 0.6  # more between two lines parts two paragraphs or rows
WIDE_GAP = 1.5  # no space between words is so wide, even in justified type
TALL_COLUMN = 12  # ten lines, down which no gap stays open by chance

# Words.
SHORT_PHRASE = 3  # a label or a cell; a line of a sentence has more
LONGEST_CELL = 5  # more in one line are prose

# Shares of the things that are counted.
HALF = 0.5
MOST = 0.6  # a majority that one or two exceptions in a short run do not undo
NEARLY_ALL = 0.8  # all but a heading and a stray

FEWEST_IN_LINE = 3  # rows, columns or lines; two line up by chance
