"""The types that an archive's reading methods return."""

from rulebinder.editions.comparison import Comparison
from rulebinder.export.citation import Citation
from rulebinder.model.record import Record
from rulebinder.search.results import Result
from rulebinder.search.rule import Correction, Rule

__all__ = ["Citation", "Comparison", "Correction", "Record", "Result", "Rule"]
