"""The default corrector's core: an encoder that tags each word and gap with an edit."""

from emendo.systems.tagger.system import Tagger

__all__ = ["Tagger"]
