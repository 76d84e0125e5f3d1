"""`hf:MODEL`: a sequence-to-sequence checkpoint from the Hugging Face hub or a folder."""

import os
import sys
from pathlib import Path

from emendo.errors import ModelError, SystemFailure
from emendo.systems.outside.reply import find_correction
from emendo.systems.outside.textual import Record, TextSystem

_USUAL_WINDOW = 512


class Checkpoint(TextSystem):
    """`model` is `MODEL` or `MODEL#PREFIX`; the prefix and a space go before each sentence.

    Decoding never samples, and uses the checkpoint's own beam size unless `beams` is given.
    """

    def __init__(
        self,
        model: str,
        *,
        revision: str | None = None,
        beams: int | None = None,
        batch: int = 16,
        tokenized: bool = False,
        resume: str | os.PathLike[str] | None = None,
        threads: int | None = None,
    ) -> None:
        model, _, prefix = model.partition("#")
        settings = [model, prefix, revision, beams]
        super().__init__(Path(model).name, settings=settings, resume=resume, tokenized=tokenized)
        try:
            import torch
            import transformers
        except ImportError:
            raise ModelError(
                "hf: systems need torch and transformers: install Emendo's train extra"
            ) from None

        place = str(Path(model).expanduser()) if model.startswith("~") else model
        options = {"revision": revision, "trust_remote_code": False}
        had_bars = transformers.logging.is_progress_bar_enabled()
        try:
            if not sys.stderr.isatty():
                transformers.logging.disable_progress_bar()
            self._model = transformers.AutoModelForSeq2SeqLM.from_pretrained(place, **options)
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(place, **options)
        except Exception as error:  # its many causes share no base class
            cause = str(error).strip().partition("\n")[0]
            raise ModelError(f"cannot load {model} as a sequence-to-sequence model: {cause}") from error
        finally:
            if had_bars:
                transformers.logging.enable_progress_bar()
        if threads is not None:
            torch.set_num_threads(threads)
        self._model.to("cuda" if torch.cuda.is_available() else "cpu").eval()
        self._prefix = f"{prefix.strip()} " if prefix.strip() else ""
        self._search = {"do_sample": False} | ({} if beams is None else {"num_beams": beams})
        self._batch = batch
        stated = self._tokenizer.model_max_length  # huge where the tokeniser states none
        self._positions = getattr(self._model.config, "max_position_embeddings", None)
        self._window = self._positions or (stated if stated < 100_000 else _USUAL_WINDOW)

    def ask(self, texts: list[str], record: Record) -> None:
        encoded = {text: self._encode(self._prefix + text) for text in texts}
        fitting = sorted(
            (text for text in texts if len(encoded[text]) <= self._window), key=lambda t: len(encoded[t])
        )
        for start in range(0, len(fitting), self._batch):
            batch = fitting[start : start + self._batch]
            for text, answer in zip(batch, self._generate([encoded[text] for text in batch]), strict=True):
                if answer is not None:
                    record(text, answer)

    def as_read(self, text: str) -> str:
        return self._decode(self._encode(text))  # what the vocabulary lacks is not a deletion

    def correction(self, text: str, answer: str) -> str | None:
        return find_correction(self.as_read(text), answer.removeprefix(self._prefix))

    def _generate(self, inputs: list[list[int]]) -> list[str | None]:
        """An answer for each input, or None where it did not end within its own allowance of tokens."""
        import torch

        allowances = [min(len(ids) * 3 // 2 + 16, self._positions or 1 << 30) for ids in inputs]
        padded = self._tokenizer.pad({"input_ids": inputs}, return_tensors="pt").to(self._model.device)
        try:
            with torch.inference_mode():
                outputs = self._model.generate(**padded, max_length=max(allowances), **self._search).tolist()
        except (RuntimeError, IndexError, ValueError) as error:
            raise SystemFailure(self.name, str(error).partition("\n")[0]) from error
        # The first token starts the decoder, and the last may be an ending forced on a cut-off answer.
        return [
            self._decode(ids) if self._tokenizer.eos_token_id in ids[1 : allowance - 1] else None
            for ids, allowance in zip(outputs, allowances, strict=True)
        ]

    def _encode(self, text: str) -> list[int]:
        return self._tokenizer(text, split_special_tokens=True, verbose=False)["input_ids"]

    def _decode(self, ids: list[int]) -> str:
        return self._tokenizer.decode(
            ids, skip_special_tokens=True, clean_up_tokenization_spaces=False
        ).strip()
