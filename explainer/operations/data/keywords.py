from collections import Counter
from typing import Literal

from pydantic import Field

from explainer.core.blocks import Bar, Bars, Block, Text, note, page_line
from explainer.core.resources import prompt_file
from explainer.core.text import counted, is_word, phrase_pattern, tokens
from explainer.core.turns import option
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.models.helpers.languages import stop_words


class KeywordsArguments(Arguments):
    top: int = Field(10, ge=1, le=200, description="How many words.")
    order: Literal["most", "least"] = Field("most", description="The most or the least frequent words.")
    word: str | None = Field(None, description="Count this word or phrase instead.")
    stopwords: bool = Field(False, description="Keep common words such as “the”.")


@operation("keywords", "Data", "rows", ["What are the most frequent words?"])
def keywords(context: Context, arguments: KeywordsArguments) -> Result:
    """List the most or least frequent words, or count one word."""
    texts = [source.joined for source in context.rows.inputs]
    if arguments.word:
        pattern = phrase_pattern(arguments.word)
        hits = [len(pattern.findall(text)) for text in texts]
        times, rows = sum(hits), sum(map(bool, hits))
        lead = f"“{arguments.word}” occurs {counted(times, 'time')}, in {rows:,} of {counted(len(texts), 'row')}."
        return Result(data={"word": arguments.word, "count": times, "rows": rows}, blocks=[Text(text=lead)])
    common = stop_words(context.workspace.settings.language)
    counts = Counter(word for text in texts for word in tokens(text.lower()))
    words = [word for word in counts if is_word(word) and (arguments.stopwords or not _is_stop_word(word, common))]
    words.sort(
        key=lambda word: (-counts[word] if arguments.order == "most" else counts[word], not word.isalpha(), word)
    )
    page = words[context.skip : context.skip + arguments.top]
    title = f"The {arguments.order} frequent words in {counted(len(texts), 'row')}"
    blocks: list[Block] = [Bars(title=title, bars=[Bar(name=w, value=counts[w], shown=f"{counts[w]:,}") for w in page])]
    if page and (ties := sum(counts[word] == counts[page[-1]] for word in words)) > len(page):
        blocks.append(
            note(f"{ties:,} words occur {counted(counts[page[-1]], 'time')}; they are in alphabetical order.")
        )
    if not arguments.stopwords:
        blocks.append(note("Common words are left out; “including stop words” keeps them."))
    footer, next_skip = page_line(context.skip, len(page), len(words), "word")
    return Result(
        data={"words": [{"text": word, "count": counts[word]} for word in page]},
        blocks=blocks + footer,
        next_skip=next_skip,
        options=[option("Which words matter most to the model?", "important")],
        meaning=prompt_file("glossary")["keywords"]["means"],
    )


def _is_stop_word(word: str, common: frozenset[str]) -> bool:
    stem = word.replace("’", "'").removesuffix("n't").partition("'")[0]
    return stem in common or stem in ("", "does", "did", "ve", "ll") or (len(stem) == 1 and stem.isascii())
