"""Whether a text is one that the English-only helpers can work on."""

from functools import cache, lru_cache
from typing import Any

import regex
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

_READ_CHARACTERS = 2_000
_UNLIKELY, _LIKELY = 0.01, 0.3
_FUNCTION_WORDS = 0.34


@lru_cache(maxsize=64)
def is_english(text: str) -> bool:
    """A few words tell little, so a text counts as English unless it clearly is not."""
    text = text[:_READ_CHARACTERS]
    words = regex.findall(r"\p{L}+", text.lower())
    if not words or sum(word in ENGLISH_STOP_WORDS for word in words) >= _FUNCTION_WORDS * len(words):
        return True
    chances = dict(_identifier().rank(text))
    return bool(chances["en"] > _UNLIKELY or max(chances.values()) < _LIKELY)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
