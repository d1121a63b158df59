"""The main job, from the installed wheel rather than the checkout."""

import json
import subprocess
import sys
from pathlib import Path

from explainer.core import resources

site = Path(sys.argv[1]).resolve()
assert resources.ASSETS.resolve().is_relative_to(site), f"the wheel is not what was imported: {resources.ASSETS}"
assert (resources.ASSETS / "style.css").is_file()
turns = ["why this label for row 1?", "flip it", "turn off bart"]
printed = subprocess.run([site / "bin" / "explainer", "ask", "--json", *turns], stdout=subprocess.PIPE, check=True)
why, flip, switch = (json.loads(line)["steps"][0]["result"] for line in printed.stdout.splitlines())
assert max(why["words"], key=lambda word: word["score"])["text"] == "rude"
assert flip["counterfactuals"][0]["label"] == "POSITIVE"
assert len(flip["counterfactuals"][0]["votes"]) == 2
assert list(switch["edits"][0]["votes"]) == ["google/flan-t5-base"]
print("The wheel explains, flips and judges.")
