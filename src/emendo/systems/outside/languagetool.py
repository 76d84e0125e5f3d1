"""`languagetool:URL`: a LanguageTool server, with the first suggestion of each match taken."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from emendo.errors import InputError, SystemFailure
from emendo.systems.outside.endpoint import Endpoint, parse_url, read_key
from emendo.systems.outside.textual import Record, TextSystem

_NOT_A_SUGGESTION = "(suggestion limit reached)"


class LanguageTool(TextSystem):
    """Asks about one sentence a request, so that none is judged by its neighbours in a batch.

    `address` is `URL` or `URL#LANGUAGE`. An account needs `user`, and `key`, an environment variable's name.
    """

    remote = True

    def __init__(
        self,
        address: str,
        *,
        concurrency: int = 4,
        timeout: float = 60,
        retries: int = 4,
        user: str | None = None,
        key: str | None = None,
        resume: str | os.PathLike[str] | None = None,
    ) -> None:
        address, _, language = address.partition("#")
        url = parse_url(address)
        url = url.copy_with(
            path=url.path.rstrip("/").removesuffix("/check").removesuffix("/v2") + "/v2/check"
        )
        self._fields = {"language": language or "en-US"}
        if (user is None) != (key is None):
            raise InputError("languagetool takes the options user and key together")
        super().__init__("languagetool", settings=[str(url), self._fields["language"], user], resume=resume)
        if user is not None and key is not None:
            self._fields |= {"username": user, "apiKey": read_key(key)}
        self._endpoint = Endpoint(
            self.name,
            url,
            concurrency=concurrency,
            timeout=timeout,
            retries=retries,
            secret=self._fields.get("apiKey"),
        )

    def ask(self, texts: list[str], record: Record) -> None:
        async def check(text: str) -> None:
            answer = await self._endpoint.post(data={**self._fields, "text": text})
            try:
                corrected = _apply_matches(text, answer["matches"])
                incomplete = (answer.get("warnings") or {}).get("incompleteResults")
            except (LookupError, TypeError, ValueError, AttributeError):
                raise self._endpoint.unusable("LanguageTool's") from None
            if incomplete:
                raise SystemFailure(self.name, "marked its results as incomplete")
            record(text, corrected)

        self._endpoint.each(texts, check)

    def close(self) -> None:
        self._endpoint.close()


def _apply_matches(text: str, matches: Iterable[Mapping[str, Any]]) -> str:
    """Take each match's first suggestion, unless it overlaps an earlier one. Offsets count UTF-16 units."""
    units = text.encode("utf-16-le")
    pieces = []
    position = 0
    for match in sorted(matches, key=lambda match: match["offset"]):
        start, end = 2 * match["offset"], 2 * (match["offset"] + match["length"])
        if not 0 <= start <= end <= len(units):
            raise ValueError("a match lies outside the text")
        first = (match.get("replacements") or [{}])[0].get("value")
        if start >= position and first not in (None, _NOT_A_SUGGESTION):
            pieces += [units[position:start].decode("utf-16-le"), first]
            position = end
    return "".join([*pieces, units[position:].decode("utf-16-le")])
