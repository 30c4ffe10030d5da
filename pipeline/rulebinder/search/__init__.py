"""Search by words and by meaning. It returns rules, and never writes an answer.

`results.py` answers in Python, and `site.py` writes what the scripts in `assets/` answer from.
"""
