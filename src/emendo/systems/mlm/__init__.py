"""The masked-language-model corrector of Kantor et al. (2019), section 3.4."""

from emendo.systems.mlm.config import OPERATIONS, MlmConfig
from emendo.systems.mlm.system import MaskedLM
from emendo.systems.mlm.word_sets import WordSets

__all__ = ["OPERATIONS", "MaskedLM", "MlmConfig", "WordSets"]
