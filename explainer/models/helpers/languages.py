"""Which language a text is in, which helpers can read it, and the defaults for data that is not English."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

import regex
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from stop_words import safe_get_stop_words

from explainer.core.errors import ExplainerError
from explainer.core.settings import DEFAULT_JUDGES, Settings
from explainer.core.text import Input

ENGLISH = "en"
_USUAL = Settings()
ENGLISH_ONLY = {*DEFAULT_JUDGES, _USUAL.editor, _USUAL.filler, _USUAL.fluency, _USUAL.embedder, _USUAL.polyjuice}
MULTILINGUAL: dict[str, Any] = {
    "embedder": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "judges": ("MoritzLaurer/mDeBERTa-v3-base-mnli-xnli",),
    "filler": "FacebookAI/xlm-roberta-base",
    "steer": None,
    "fluency": None,
}
_READ_CHARACTERS, _READ_ROWS = 2_000, 100
_UNLIKELY, _LIKELY = 0.01, 0.3
_FUNCTION_WORDS = 0.34
_FOREIGN_SHARE = 0.3


@lru_cache(maxsize=256)
def language_of(text: str, usual: str | None = None) -> str:
    """Its two-letter code. A few words tell little, so a text is in the data's `usual` one unless it clearly is not."""
    text, usual = text[:_READ_CHARACTERS], usual or ENGLISH
    words = regex.findall(r"\p{L}+", text.lower())
    if not words or (
        usual == ENGLISH and sum(map(ENGLISH_STOP_WORDS.__contains__, words)) >= _FUNCTION_WORDS * len(words)
    ):
        return usual
    chances = dict(_identifier().rank(text))
    likeliest = max(chances, key=chances.__getitem__)
    return usual if chances[usual] > _UNLIKELY or chances[likeliest] < _LIKELY else likeliest


def is_english(text: str, settings: Settings) -> bool:
    return language_of(text, settings.language) == ENGLISH


def language_name(code: str) -> str:
    from transformers.models.whisper.tokenization_whisper import LANGUAGES

    return LANGUAGES[code].title() if code in LANGUAGES else f"the language “{code}”"


@cache
def stop_words(language: str | None) -> frozenset[str]:
    return frozenset(safe_get_stop_words(language)) if language else ENGLISH_STOP_WORDS


def suited(settings: Settings, inputs: Sequence[Input]) -> Settings:
    """With the data's language. Helpers that were left at an English default give way to ones that read it."""
    language = (settings.language or "").lower().replace("_", "-").partition("-")[0] or _commonest(inputs)
    if language == ENGLISH:
        return replace(settings, language=None)
    if language not in dict(_identifier().rank("a")):
        raise ExplainerError(f"Give --language as a two-letter code, such as de or zh, not as “{settings.language}”.")
    own = {name: value for name, value in MULTILINGUAL.items() if getattr(settings, name) == getattr(_USUAL, name)}
    return replace(settings, language=language, **own)


def _commonest(inputs: Sequence[Input]) -> str:
    """English only if nearly all of it is, since the multilingual helpers read English too."""
    texts = [source.prose for source in inputs[:: max(1, len(inputs) // _READ_ROWS)]]
    foreign = [text for text in texts if language_of(text) != ENGLISH]
    return (
        language_of(" ".join(text[:100] for text in foreign)) if len(foreign) > _FOREIGN_SHARE * len(texts) else ENGLISH
    )


def needs_to_read(helper: str, text: str, settings: Settings, flag: str) -> None:
    if helper in ENGLISH_ONLY and (language := language_of(text, settings.language)) != ENGLISH:
        raise ExplainerError(
            f"{helper} knows only English, and this text seems to be {language_name(language)}. "
            f"Start with --language {language}, or name a model that reads it with {flag}."
        )


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
