"""Finding the user's own text inside a question, so that none of its words is read as a request."""

import regex

from explainer.core.resources import prompt_file
from explainer.language.scan import QUOTE, Token

_PAIRS = {"“": "”", "„": "“", "«": "»", "`": "`", "「": "」"}
_SINGLE = regex.compile(r"(?<![\w'’])['‘]((?:[^'’]|(?<=\w)['’](?=\w)|(?<=\s)'(?=(?:s|re|ve|ll|d|m)\b))*+)['’](?!\w)")
FILE = regex.compile(r"(?<!\S)[\w~./-]+\.(?:csv|tsv|jsonl?|parquet|xlsx|html|joblib|pkl|zip|py:\w+)\b")
_DOUBLE = regex.compile('"')


def quotations(question: str) -> list[Token]:
    """Quoted stretches and the names of files, or what follows a colon as in "classify this: ..."."""
    spans = _double_quoted(question) + [match.span() for match in _SINGLE.finditer(question)]
    for opening, closing in _PAIRS.items():
        if closing in question:
            last = question.rindex(closing) + 1
            spans += [match.span() for match in regex.finditer(f"{opening}[^{closing}]*+{closing}", question[:last])]
    outermost: list[Token] = []
    for start, end in sorted(spans):
        if not outermost or start >= outermost[-1].end:
            outermost.append(Token(QUOTE, start, end, question[start + 1 : end - 1]))
    files = [Token(QUOTE, found.start(), found.end(), found[0]) for found in FILE.finditer(question[:2_000])]
    outermost += [file for file in files if not any(t.start < file.end and file.start < t.end for t in outermost)]
    outermost.sort(key=lambda token: token.start)
    colon = regex.search(
        rf"\b(?:{prompt_file('phrases')['before_text']})\s*\??\s*:\s*", question[:300], regex.IGNORECASE
    )
    if colon and not any(token.start <= colon.end() for token in outermost if token.end > colon.start()):
        rest = question[colon.end() :]
        if not regex.fullmatch(r"(?:(?:row|id|#)\s*)?\d[\d\s,-]*\W*|\d+\b.*\?", rest, regex.IGNORECASE):
            return [*(t for t in outermost if t.end <= colon.start()), Token(QUOTE, colon.end(), len(question), rest)]
    return outermost


def _double_quoted(question: str) -> list[tuple[int, int]]:
    marks = [match.start() for match in _DOUBLE.finditer(question)]
    if len(marks) == 2:
        return [(marks[0], marks[1] + 1)]
    spans, depth, start = [], 0, 0
    for at in marks:
        opens_inner = question[at - 1 : at] in (" ", '"', "(") and question[at + 1 : at + 2].isalnum()
        if depth == 0:
            start, depth = at, 1
        elif opens_inner:
            depth += 1
        else:
            depth -= 1
            spans += [(start, at + 1)] if depth == 0 else []
    return [(marks[0], marks[-1] + 1)] if depth and len(marks) > 2 else spans
