"""Serving the page."""

import os
import signal
import time
from collections.abc import Callable

from explainer.apps.web.access import Access, Guard
from explainer.core import limits, progress
from explainer.core.addresses import bypass_proxies
from explainer.core.blocks import Text, warning
from explainer.core.errors import ExplainerError, first_line
from explainer.core.resources import ASSETS
from explainer.core.settings import DEFAULT_MODEL, Settings


def serve(
    settings: Settings, access: Access, port: int | None, tell: Callable[[list[Text]], None], *, open_browser: bool
) -> None:
    # Gradio reads this as it is imported.
    os.environ["GRADIO_ANALYTICS_ENABLED"] = "False"
    import gradio as gr
    from starlette.middleware import Middleware

    from explainer.apps.web.page import Page
    from explainer.apps.web.start import Start

    # Gradio calls its own server as it starts.
    for host in (access.host, "localhost", "127.0.0.1"):
        bypass_proxies(host)
    start = Start(settings, access.public)
    page = Page(start)
    # In the head, since Gradio would scope the rules to its own container, and they start from the body.
    style, layout, script = (
        (ASSETS / name).read_text(encoding="utf-8") for name in ("style.css", "page.css", "page.js")
    )
    # The defaults are too faint to read.
    theme = gr.themes.Default(primary_hue="sky", font=["system-ui", "sans-serif"], font_mono=["monospace"]).set(
        button_primary_background_fill="*primary_700",
        button_primary_background_fill_dark="*primary_700",
        button_primary_background_fill_hover="*primary_800",
        button_primary_background_fill_hover_dark="*primary_800",
        body_text_color_subdued="*neutral_600",
        body_text_color_subdued_dark="*neutral_300",
        block_title_text_color="*neutral_700",
        input_placeholder_color="*neutral_500",
        input_placeholder_color_dark="*neutral_400",
    )
    try:
        # Sharing, MCP and the rest are set outright, since environment variables would otherwise decide.
        _, url, _ = page.blocks.launch(
            server_name=f"[{access.host.strip('[]')}]" if ":" in access.host else access.host,
            server_port=port,
            auth=access.admits if access.passwords else None,
            root_path=access.url or "",
            share=False,
            mcp_server=False,
            ssr_mode=False,
            enable_monitoring=False,
            run_history=False,
            footer_links=[],
            max_file_size=limits.UPLOAD_BYTES,
            app_kwargs={"middleware": [Middleware(Guard, access=access)]},
            theme=theme,
            max_threads=limits.QUEUE_LENGTH,
            head=f"<style>{style}{layout}</style><script>{script}</script>",
            inbrowser=open_browser,
            prevent_thread_lock=True,
            quiet=True,
        )
    except OSError as error:
        raise ExplainerError(
            f"The page could not be served on {access.host}. {first_line(error).split('. ')[0]}."
        ) from error
    print(f"Explainer is at {url} (Ctrl+C stops it)", flush=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        try:
            with progress.running(progress.Job()):
                tell(start.loaded().report)
        except ExplainerError as error:
            if settings.model != DEFAULT_MODEL or settings.data or settings.llm:
                raise
            # No flag is at fault: the page says what happened, and tries again with the next question.
            tell([warning(str(error))])
        # On Windows, Ctrl+C ends a sleep, but not a wait for a lock.
        while True:
            time.sleep(3_600)
    finally:
        has_ended = page.visits.stop_all()
        page.blocks.close(verbose=False)
        if not has_ended:
            # Python would wait for that thread for ever. Every turn is stored already.
            os._exit(130)
