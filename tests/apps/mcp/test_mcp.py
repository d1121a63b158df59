"""`explainer mcp`, through the SDK's own client."""

import json
import os
import sys
from pathlib import Path

import anyio
import pytest
from manual import command_under
from mcp import Client, StdioServerParameters

from explainer.apps.mcp.paging import Pages
from explainer.apps.mcp.tools import tools
from explainer.engine.operation import OPERATIONS

MODEL = """
import time

def model(texts):
    print("a model that prints")
    time.sleep(600 if "hang" in texts else 0.3)
    return [{"bad": 0.1, "good": 0.9} if "nice" in text else {"bad": 0.8, "good": 0.2} for text in texts]
"""


def test_every_operation_is_a_short_tool_and_those_that_write_say_so():
    listed = {tool.name: tool for tool in tools(may_ask=False)}
    assert listed.keys() == {*OPERATIONS.all, "page"}
    writing = {name for name, tool in listed.items() if not tool.annotations.read_only_hint}
    assert {"relabel", "report", "learn", "export_table", "use_model"} <= writing and "score" not in writing
    schemas = json.dumps([tool.input_schema for tool in listed.values()])
    assert len(schemas) < 60_000 and "$ref" not in schemas


def test_pages_hold_every_item_once():
    pages, rows = Pages(), [{"id": at, "text": "word " * 20} for at in range(300)]
    first = pages.first({"count": 300, "deep": {"rows": rows}})
    read, more = first["deep"]["rows"], first["more"]
    assert first["count"] == 300 and len(json.dumps(first)) < 5_000
    while more:
        page = pages.page(more[0]["answer"], more[0]["field"], more[0]["skip"])
        read, more = read + page["items"], page.get("more")
    assert read == rows


@pytest.mark.slow
def test_an_agent_measures_pages_cancels_and_writes_inside_its_folder(tmp_path):
    (tmp_path / "model.py").write_text(MODEL)
    lines = [f"a {'nice' if at % 4 else 'dull'} day {at},good" for at in range(400)]
    (tmp_path / "tickets.csv").write_text("\n".join(["text,label", *lines]))
    flags = [word.replace("router.joblib", "model.py:model") for word in command_under("A coding agent")]
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "explainer", *flags], cwd=tmp_path, env=dict(os.environ)
    )
    told = []

    async def listen(done, total, message):
        told.append((done, message))

    async def audit():
        async with Client(server) as client:
            assert "attribute" in [tool.name for tool in (await client.list_tools()).tools]
            score = await client.call_tool("score", {}, progress_callback=listen)
            assert score.structured_content["value"] == 0.75 and "400 rows" in score.content[0].text
            assert told == sorted(told) and any("Predicting rows" in message for _, message in told)

            wrong = (await client.call_tool("mistakes", {"count": 100})).structured_content
            page = await client.call_tool(
                "page", {name: wrong["more"][0][name] for name in ("answer", "field", "skip")}
            )
            assert wrong["more"][0]["of"] == 100 and page.structured_content["items"]

            with anyio.move_on_after(1):
                await client.call_tool("predict", {"text": "hang"})
            with anyio.fail_after(60):
                assert (await client.call_tool("predict", {"text": "nice"})).structured_content["label"] == "good"

            for outside in ("../leak.csv", str(tmp_path / "leak.csv")):
                assert (await client.call_tool("export_table", {"of": "rows", "out": outside})).is_error
            assert (await client.call_tool("add_model", {"source": "model.py:model", "name": "again"})).is_error
            assert "no argument" in (await client.call_tool("score", {"nonsense": 1})).content[0].text
            return (await client.call_tool("report", {})).structured_content["path"]

    assert Path(anyio.run(audit)).parent == tmp_path / "findings" and not (tmp_path / "leak.csv").exists()
