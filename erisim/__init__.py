"""Türkçe için sözcükle, vektörle ve melez arama."""

from erisim.analysis import Analyzer
from erisim.embedding import Embedder
from erisim.evaluation.comparison import Comparison, Difference, compare
from erisim.evaluation.measures import evaluate, evaluate_per_query
from erisim.evaluation.trec import read_qrels, read_run, write_qrels, write_run
from erisim.fusion import fuse
from erisim.keyword.explanation import Explanation, Part
from erisim.keyword.index import KeywordIndex, Posting
from erisim.keyword.queries import Boolean, Phrase, Term
from erisim.keyword.scoring import Boost, Scoring
from erisim.reading.files import read_records
from erisim.results import Hit, Results
from erisim.vector.index import VectorIndex

__version__ = "0.1.0"

__all__ = [
    "Analyzer",
    "Boolean",
    "Boost",
    "Comparison",
    "Difference",
    "Embedder",
    "Explanation",
    "Hit",
    "KeywordIndex",
    "Part",
    "Phrase",
    "Posting",
    "Results",
    "Scoring",
    "Term",
    "VectorIndex",
    "compare",
    "evaluate",
    "evaluate_per_query",
    "fuse",
    "read_qrels",
    "read_records",
    "read_run",
    "write_qrels",
    "write_run",
]
