"""The object through which the rest of Emendo asks about English."""

from dataclasses import dataclass

from emendo.edits import Tokens
from emendo.english import apostrophes, articles, case, inflections, slips
from emendo.english.known_words import KnownWords
from emendo.english.reading_features import Place


@dataclass(frozen=True)
class English:
    """A lexicon with the rules that go with it. Another language would offer the same in its own package."""

    lexicon: KnownWords

    lemmas = staticmethod(inflections.lemmas)
    inflect = staticmethod(inflections.inflect)
    cased_like = staticmethod(case.cased_like)
    indefinite_article = staticmethod(articles.indefinite_article)
    intended_contraction = staticmethod(apostrophes.intended_contraction)

    def near_spellings(self, word: str, max_distance: int = 2) -> list[str]:
        """Known words within `max_distance` edits of `word`: nearest first, then commonest.

        Writers hardly ever put one real word for a rare one, so a real `word` gets only usual ones.
        """
        lexicon = self.lexicon.usual if self.lexicon.knows(word) else self.lexicon
        return lexicon.candidates(word, max_distance)

    def readings(self, word: str, place: Place = "inside") -> dict[Tokens, float]:
        """The probability of each thing that the writer of an unknown `word` may have meant."""
        return slips.readings(word, place, self.lexicon)
