"""What a release offers and stores, seen from outside.

`PYTHONPATH=CHECKOUT python tests/release/record.py` writes it down for the release in CHECKOUT. The tests make the
same calls of today's code. Run it again only when a new commit becomes the release.
"""

import inspect
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir, contextmanager
from dataclasses import fields
from pathlib import Path

HERE = Path(__file__).parent
FLAGS = ["--model", "models.py:classifier", "--data", "rows.csv", "--train", "train.csv", "--judges", "models.py:judge"]
COMMANDS = ["", "ask", "route", "run", "benchmark", "concepts", "audit", "check", "history", "clear-cache"]
WRONG = {"groups": [[{"subject": "correct", "negated": True}]]}
# In order, since some lean on those before. The values of these do not depend on any helper model.
EXACT = [
    ("predict", {"text": "A good soup."}),
    ("predict", {"rows": [0, 1, 2]}),
    ("attribute", {"rows": [1], "method": "occlusion"}),
    ("attribute", {"rows": list(range(7)), "method": "occlusion"}),
    ("count", {"where": WRONG}),
    ("labels", {}),
    ("confusion", {}),
    ("score", {}),
    ("score", {"metric": "f1"}),
    ("show", {"count": 3}),
    ("mistakes", {}),
    ("keywords", {}),
    ("judge", {"text": "A bad, cold soup."}),
    ("rank_judges", {}),
    ("compare", {"other": "models.py:judge"}),
    ("relabel", {"rows": [5], "target": "negative"}),
    ("score", {"metric": "accuracy"}),
    ("relabel", {"undo": True}),
]
# These draw on helper models or on wording, so only their fields and types are held.
SHAPED = [
    ("attribute", {"rows": [1], "versus": "lime"}),
    ("important", {}),
    ("what_if", {"rows": [1], "old": "awful", "new": "great"}),
    ("counterfactual", {"rows": [1], "method": "guided"}),
    ("judge", {"rows": [1], "of": "edit"}),
    ("set_judges", {}),
    ("compare_methods", {"rows": [1], "methods": ["guided", "polyjuice"]}),
    ("adversarial", {"rows": [1]}),
    ("augment", {"rows": [1]}),
    ("perturb", {"rows": [1], "code": "negation"}),
    ("rationalize", {"rows": [1]}),
    ("similar", {"rows": [1]}),
    ("influence", {"rows": [1]}),
    ("concept_effect", {"concept": "gender"}),
    ("slices", {}),
    ("suspects", {}),
    ("patterns", {"of": "invariance"}),
    ("pin", {}),
    ("export", {"words": ["host"], "count": 2, "out": "exported.csv"}),
    ("save_cases", {"out": "cases.jsonl"}),
    ("report", {"out": "report.html"}),
    ("define", {"term": "lime"}),
    ("about_model", {}),
    ("about_data", {}),
    ("help", {}),
    ("reset", {}),
]
TURNS = ["show the hotel rows", 'in row 1 replace "awful" with "great"', "relabel row 5 as negative", "pin that"]


def command(*words):
    return subprocess.run([sys.executable, "-m", "explainer", *words], capture_output=True, text=True, check=False)


def explainer():
    from explainer import Explainer

    # The word search is quicker than the editor, which the first release does not have.
    options = {"editor": None} if "--editor" in command("--help").stdout else {}
    return Explainer("models.py:classifier", "rows.csv", train="train.csv", judges=["models.py:judge"], **options)


def flags():
    return {name: sorted(set(re.findall(r"--[a-z][a-z-]+", command(*name.split(), "-h").stdout))) for name in COMMANDS}


def signatures():
    from explainer import Explainer

    methods = {name: getattr(Explainer, name) for name in ("__init__", "describe", "ask", "run", "tools")}
    return {name: [str(one) for one in inspect.signature(f).parameters.values()] for name, f in methods.items()}


def arguments(loaded):
    """Each operation's, with their defaults and choices, as its LangChain tool declares them."""

    def choices(schema):
        return [choice for part in (schema, *schema.get("anyOf", [])) for choice in part.get("enum", [])]

    return {
        tool.name: {name: {"default": one.get("default"), "choices": choices(one)} for name, one in tool.args.items()}
        for tool in loaded.tools()
    }


def results(loaded, calls):
    return json.loads(json.dumps([loaded.run(name, **given) for name, given in calls]))


@contextmanager
def in_copy(folder):
    shutil.copytree(HERE / "files", folder, dirs_exist_ok=True)
    with chdir(folder):
        yield


def store(out):
    sys.path.insert(0, str(HERE.parent))
    from fakes import tiny_checkpoint

    from explainer import Explainer

    command("ask", *FLAGS, *TURNS)
    conversation = command("history").stdout.split()[0]
    Path("conversation.json").write_text(command("history", "export", conversation).stdout)
    command("run", "predict", *FLAGS, "--out", "predictions.jsonl")
    tiny = Explainer(tiny_checkpoint("tiny"), "rows.csv", labels=["negative", "positive"], judges=[])
    tiny.run("learn", rows=[0, 1, 2, 3], confirm=True, out="tuned")
    shutil.copytree("tuned", out / "tuned")
    made = ["conversation.json", "predictions.jsonl", "predictions.jsonl.run", "exported.csv", "cases.jsonl"]
    for path in (*made, "home/history.sqlite3", "home/reviews.sqlite3"):
        shutil.copy(path, out)


if __name__ == "__main__":
    from explainer.core.settings import Settings

    shutil.rmtree(HERE / "stored", ignore_errors=True)
    with tempfile.TemporaryDirectory() as scratch, in_copy(scratch):
        os.environ["EXPLAINER_HOME"] = str(Path(scratch, "home"))
        release = explainer()
        offered = {
            "signatures": signatures(),
            "options": [field.name for field in fields(Settings)],
            "flags": flags(),
            "arguments": arguments(release),
            "exact": results(release, EXACT),
            "shaped": results(release, SHAPED),
            "turn": release.ask("how many rows are there?"),
        }
        (HERE / "offered.json").write_text(json.dumps(offered, separators=(",", ":")) + "\n")
        store(HERE / "stored")
