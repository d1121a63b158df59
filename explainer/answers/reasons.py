"""An attribution in plain words."""

from typing import Any

from boltons.iterutils import unique

from explainer.core.text import percent, quoted, shortened
from explainer.engine.memory import Subject
from explainer.methods.attribution.evidence import Evidence, Phrase
from explainer.methods.attribution.explain import Attribution

_SURENESS = ((0.97, "very sure"), (0.75, "fairly sure"), (0.55, "not very sure"), (0.0, "a close call"))


def named(run: Attribution, phrases: list[Phrase]) -> list[str]:
    return unique((shortened(phrase.span.of(run.request.source), 80) for phrase in phrases), key=str.casefold)


def opening(run: Attribution, found: Evidence, subject: Subject) -> str:
    """Which phrases decided it, what speaks against it, and how sure the model is."""
    request, classifier = run.request, run.request.classifier
    rows = classifier.probabilities([request.source])
    name, chance = classifier.labels[request.label], float(rows[0, request.label])
    rival = "" if request.against is None else classifier.labels[request.against]
    contrast = f" rather than {rival} ({percent(float(rows[0, request.against]))})" if rival else ""
    pro, contra = named(run, found.supporting), named(run, found.opposing)
    against = f"{quoted(contra)} {_speak(contra)} {f'for {rival}' if rival else 'against it'}" if contra else ""
    if not classifier.decisions(rows)[0, request.label]:
        support = f"{quoted(pro)} {_speak(pro)} for {name}" if pro else f"no phrase stands out for {name}"
        return f"The model does not label {subject} {name} ({percent(chance)}): {support}" + (
            f", while {against}." if against else "."
        )
    sureness = (
        "" if not classifier.has_probabilities else next(f", {words}" for least, words in _SURENESS if chance >= least)
    )
    them = "them" if len(pro) > 1 else "it"
    stays = f"it would still lead {rival}" if rival else "the label would stay"
    reason = {
        "decisive": f"mainly because of {quoted(pro)}",
        "leading": f"above all for {quoted(pro)}, though {stays} without {them}",
        "spread": f"but no few words decide it: the evidence is spread thin, with most in {quoted(pro)}",
        "none": "but no phrase stands out as the reason",
    }[found.strength]
    lead = f"The model labels {subject} {name} ({percent(chance)}{sureness}){contrast}, {reason}"
    return f"{lead}; {against}." if against else f"{lead}."


def _speak(phrases: list[str]) -> str:
    return "speaks" if len(phrases) == 1 else "speak"


def as_json(run: Attribution, found: Evidence) -> dict[str, Any]:
    source = run.request.source
    phrases = [
        {"text": one.span.of(source), **one.span._asdict(), "score": one.score}
        for one in (*found.supporting, *found.opposing)
    ]
    return {"phrases": phrases, "evidence": found.strength}


def disagreement(first: Attribution, second: Attribution) -> str | None:
    ours, theirs = set(first.supporters(3)), set(second.supporters(3))
    if 2 * len(ours & theirs) >= min(len(ours), len(theirs)):
        return None
    return (
        f"The two methods disagree: they share {len(ours & theirs) or 'none'} of their strongest "
        "words. Trust only what both show, or what the deletions below bear out."
    )
