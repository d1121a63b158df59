"""Install Explainer into .venv, and run or test it: `python tasks.py run`. It needs nothing but Python."""

import os
import platform
import re
import shutil
import subprocess
import sys
import venv
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
LOCK = ROOT / "constraints.txt"
PIP = ["python", "-m", "pip"]


def call(tool: str, *arguments: str | Path, cwd: Path | None = ROOT, **variables: str) -> None:
    subprocess.run([BIN / tool, *arguments], check=True, cwd=cwd, env=os.environ | variables)


def wants_cpu_torch() -> bool:
    """Only on Linux does the usual build bring CUDA, which is several GB."""
    return platform.system() == "Linux" and not shutil.which("nvidia-smi")


def install_cpu_torch() -> None:
    """From pip's own sources if they have it. Otherwise uv knows where PyTorch publishes it."""
    torch = re.findall(r"^torch==\S+", LOCK.read_text(encoding="utf-8"), re.M)[0]
    if subprocess.run(
        [BIN / "python", *PIP[1:], "install", "--no-deps", f"{torch}+cpu"], capture_output=True
    ).returncode:
        call(*PIP, "install", "uv")
        call("uv", "pip", "install", "--python", BIN / "python", "--no-deps", "--torch-backend", "cpu", torch)


def install(extras: str = "dev") -> None:
    """Only what is missing or has changed."""
    done = VENV / f"installed-{extras.replace(',', '-')}"
    if done.exists() and done.stat().st_mtime >= max(path.stat().st_mtime for path in (LOCK, ROOT / "pyproject.toml")):
        return
    if not BIN.is_dir():
        venv.create(VENV, with_pip=True)
    if wants_cpu_torch() and not any(VENV.glob("lib/*/site-packages/torch")):
        try:
            install_cpu_torch()
        except subprocess.CalledProcessError:
            print("PyTorch's CPU build could not be fetched, so the larger one follows.", file=sys.stderr)
    # Most installed modules are never imported, so each is compiled at its first use instead.
    call(*PIP, "install", "--no-compile", "--constraint", LOCK, "--editable", f".[{extras}]")
    done.touch()


def run(*arguments: str) -> None:
    install("mcp,onnx")
    call("explainer", *arguments, cwd=None)


def test(*arguments: str) -> None:
    install()
    call("pytest", *arguments)


def test_fast(*arguments: str) -> None:
    """With no hub and an empty model cache, a test that needs a download fails rather than waits."""
    install()
    call("pytest", "-m", "not slow", *arguments, HF_HUB_OFFLINE="1", HF_HOME=".pytest_cache/no-models")


def lint() -> None:
    install()
    for command in (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]):
        call(*command)


def docs() -> None:
    install()
    call("python", "docs/make_reference.py")


def lock() -> None:
    frozen = subprocess.check_output([BIN / "python", *PIP[1:], "freeze", "--exclude-editable"], text=True)
    heading = "# The tested versions, which an install holds pip to. Rewrite with `python tasks.py lock`.\n"
    LOCK.write_text(heading + frozen.replace("+cpu\n", "\n"), encoding="utf-8")


TASKS: dict[str, Callable[..., None]] = {
    task.__name__.replace("_", "-"): task for task in (run, test, test_fast, install, lint, docs, lock)
}

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Explainer needs Python 3.11 or newer, and this is {platform.python_version()}.")
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(f"Give one of: {', '.join(TASKS)}. What follows goes to explainer or to pytest.")
    try:
        TASKS[sys.argv[1]](*sys.argv[2:])
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.returncode)
    except KeyboardInterrupt:
        sys.exit(130)
