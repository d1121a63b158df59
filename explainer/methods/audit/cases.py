"""Saved cases, which a later model must still get right: confirmed counterfactuals and invariances."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from xml.etree import ElementTree

from pydantic import ValidationError

from explainer.core import limits, progress
from explainer.core.blocks import Frozen
from explainer.core.errors import ExplainerError, check_format
from explainer.core.text import Input, shortened
from explainer.data.encodings import read_text
from explainer.methods.audit.invariance import Trial
from explainer.models.classifiers.classifier import Classifier

FORMAT = 1
_TOGETHER = 64
Status = Literal["passed", "regressed", "fixed", "still failing"]


class Case(Frozen):
    format: Literal[1] = 1
    kind: str
    """"counterfactual", or the name of an invariance."""
    source: Input
    edit: Input
    expected: str | None = None
    """The edit's label. Without one, it must be labelled as its source is."""
    source_expected: str | None = None
    labelled_by: Literal["person", "judges"] | None = None
    passed: bool
    """On the model that it was saved from."""

    @classmethod
    def of(cls, trial: Trial) -> "Case":
        return cls(kind=trial.check, source=trial.source, edit=trial.edit, passed=trial.holds)


@dataclass(frozen=True)
class Replay:
    case: Case
    status: Status
    found: str


def case_bytes(cases: Sequence[Case]) -> bytes:
    return "".join(case.model_dump_json(exclude_none=True) + "\n" for case in cases).encode()


def read_cases(path: Path) -> list[Case]:
    try:
        limits.check(path.name, path.stat().st_size, limits.FILE_BYTES, "bytes")
        lines = re.split(r"\r\n?|\n", read_text(path))
    except (OSError, UnicodeError) as error:
        raise ExplainerError(f"{path} could not be read: {getattr(error, 'strerror', 'it is not text')}.") from error
    cases = []
    for number, line in enumerate(lines, 1):
        try:
            record = json.loads(line) if line.strip() else None
            if isinstance(record, dict) and isinstance(record.get("format"), int):
                check_format(path.name, record["format"], FORMAT)
            cases += [Case.model_validate(record)] if line.strip() else []
        except ValidationError as error:
            problem = error.errors()[0]
            raise ExplainerError(
                f"{path.name}, line {number}, is no case: {'.'.join(map(str, problem['loc']))}: {problem['msg']}."
            ) from error
        except (ValueError, RecursionError) as error:
            raise ExplainerError(f"{path.name}, line {number}, is not JSON.") from error
    if not cases:
        raise ExplainerError(f"{path.name} holds no cases, so it can check nothing.")
    return cases


def replay(cases: Sequence[Case], classifier: Classifier) -> list[Replay]:
    texts = [text.checked() for case in cases for text in (case.source, case.edit)]
    said: dict[Input, set[int]] = {}
    for at in range(0, len(texts), _TOGETHER):
        progress.report("Replaying cases", at // 2, len(cases))
        rows = classifier.decisions(classifier.probabilities(chunk := texts[at : at + _TOGETHER]))
        said |= {text: set(row.nonzero()[0].tolist()) for text, row in zip(chunk, rows, strict=True)}
    replays = []
    for case in cases:
        labels = ((case.source, case.source_expected), (case.edit, case.expected))
        wanted = [(text, classifier.label_index(label)) for text, label in labels if label]
        holds = all(label in said[text] for text, label in wanted) if wanted else said[case.source] == said[case.edit]
        status: Status = ("passed" if holds else "regressed") if case.passed else "fixed" if holds else "still failing"
        before, after = (
            ", ".join(classifier.labels[at] for at in sorted(said[text])) or "none" for text in (case.source, case.edit)
        )
        expected = f"{case.source_expected or 'any'} → {case.expected}" if wanted else "no change"
        replays.append(Replay(case, status, f"expected {expected}, got {before} → {after}"))
    return replays


def junit(replays: Sequence[Replay]) -> bytes:
    """A case that failed when it was saved and still does is skipped, since it is no regression."""

    def legal(text: str) -> str:
        return re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text)

    tags = {"regressed": "failure", "still failing": "skipped"}
    counts = {
        name: str(sum(one.status == status for one in replays))
        for name, status in (("failures", "regressed"), ("skipped", "still failing"))
    }
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(
        root, "testsuite", {"name": "explainer check", "tests": str(len(replays)), "errors": "0", **counts}
    )
    for number, one in enumerate(replays, 1):
        name = legal(f"{number}: {shortened(one.case.edit.joined, 80)}")
        element = ElementTree.SubElement(suite, "testcase", classname=legal(one.case.kind), name=name)
        if one.status in tags:
            detail = ElementTree.SubElement(element, tags[one.status], message=legal(one.found))
            detail.text = legal(f"{one.case.source.joined}\n{one.case.edit.joined}")
    return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
