"""PDFium allows no two calls at once, even on different documents.

Whoever opens a document holds this lock until it has closed the document and every bitmap, so
that nothing is left for a finaliser to close on another thread.
"""

from threading import RLock

PDFIUM_LOCK = RLock()
