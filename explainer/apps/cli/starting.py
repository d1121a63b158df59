"""From flags to a loaded workspace, or to the page."""

import argparse
import os
from typing import TYPE_CHECKING

from explainer.apps.cli import options
from explainer.apps.cli.terminal import showing_progress, tell_report

if TYPE_CHECKING:
    from explainer.engine.workspace import Workspace


def load(arguments: argparse.Namespace, *, report: bool = True) -> "Workspace":
    from explainer.engine.checks import loading_report
    from explainer.engine.workspace import load_workspace

    with showing_progress():
        workspace = load_workspace(options.settings(arguments))
        tell_report(loading_report(workspace) if report else [])
    return workspace


def serve(arguments: argparse.Namespace) -> int:
    from explainer.apps.web.access import Access

    access = Access.checked(
        arguments.host, arguments.auth, arguments.public, arguments.url or os.environ.get("GRADIO_ROOT_PATH")
    )
    from explainer.apps.web.server import serve as serve_page

    serve_page(options.settings(arguments), access, arguments.port, tell_report, open_browser=not arguments.no_browser)
    return 0
