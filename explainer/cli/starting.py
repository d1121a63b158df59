"""From flags to a loaded workspace, or to the page."""

import argparse
from typing import TYPE_CHECKING

from explainer.cli import options
from explainer.cli.terminal import showing_progress, tell_report

if TYPE_CHECKING:
    from explainer.workspace.workspace import Workspace


def load(arguments: argparse.Namespace, *, report: bool = True) -> "Workspace":
    from explainer.workspace.checks import loading_report
    from explainer.workspace.workspace import load_workspace

    with showing_progress():
        workspace = load_workspace(options.settings(arguments))
        tell_report(loading_report(workspace) if report else [])
    return workspace


def serve(arguments: argparse.Namespace) -> int:
    from explainer.ui.access import Access

    access = Access.checked(arguments.host, arguments.auth, arguments.public)
    from explainer.ui.server import serve as serve_page

    serve_page(options.settings(arguments), access, arguments.port, tell_report, open_browser=not arguments.no_browser)
    return 0
