"""The page's components. assets/page.css places them."""

from typing import Any

import gradio as gr

from explainer.apps.web.form import OF_THE_MODEL, OPTIONS
from explainer.core import limits
from explainer.core.blocks import note
from explainer.core.render import html
from explainer.data.formats import SUFFIXES

_KEYS = (
    "Keys: A accepts · 1 to 9, or arrows and Enter, pick a label · E edits, Esc leaves the text · R rejects · "
    "S skips · U undoes"
)
_EXAMPLES = {"labels": "negative,positive", "label_map": "0=negative,1=positive"}


def _drawn(name: str) -> gr.HTML:
    return gr.HTML(elem_id=name, js_on_load=None, apply_default_css=False)


def _button(title: str, name: str | None = None, **options: object) -> gr.Button:
    return gr.Button(title, **{"size": "sm", "scale": 0, "min_width": 60, "elem_id": name} | options)


class Layout:
    def __init__(self, public: bool) -> None:
        self.panes: dict[str, gr.HTML] = {}
        self.status: dict[str, gr.HTML] = {}
        """By area, its progress or its fault."""
        with gr.Column(elem_id="shell"):
            self.bar = _drawn("bar")
            with gr.Column(elem_id="side", min_width=0):
                self._side(public)
            self.chat = gr.Chatbot(
                elem_id="chat",
                label="Conversation",
                show_label=False,
                height="100%",
                autoscroll=False,
                # Every string is escaped as it is drawn, and the sanitiser would take the buttons' actions away.
                sanitize_html=False,
                render_markdown=False,
                latex_delimiters=[],
                buttons=[],
                group_consecutive_messages=False,
                allow_file_downloads=False,
            )
            with gr.Column(elem_id="ask", min_width=0):
                self._ask()
            with gr.Column(elem_id="bench", min_width=0):
                self._bench(public)
        self.conversation, self.picked, self.key, self.download = (gr.Textbox(visible="hidden") for _ in range(4))
        self.bus = gr.HTML({}, html_template="", js_on_load="explainer.connect(trigger, watch, props)", elem_id="bus")
        self.counter = gr.HTML(
            0, html_template="", js_on_load="explainer.count(trigger, watch, props)", elem_id="counter"
        )

    @property
    def outputs(self) -> list[Any]:
        """Those that show a conversation."""
        side = [self.bar, self.loaded, self.judges, self.title, self.stored, self.export, self.delete, *self.form]
        chat = [self.chat, self.selection, self.clear, self.to_review, self.save]
        bench = [self.text_title, *self.texts, self.tabs, self.search, *self.panes.values()]
        review = [self.key, self.mending, self.label, self.accept, self.outcome]
        return [self.conversation, self.bus, self.counter, *self.status.values(), *side, *chat, *bench, *review]

    def _area(self, name: str) -> None:
        self.status[name] = _drawn("status" if name == "chat" else f"{name}-status")

    def _pane(self, name: str, element: str) -> None:
        self._area(name)
        self.panes[name] = _drawn(element)

    def _side(self, public: bool) -> None:
        self.loaded = _drawn("panel")
        self.judges = gr.CheckboxGroup([], label="Judges", elem_id="judges", interactive=True)
        self._area("judges")
        with gr.Accordion("Load data" if public else "Load a model or data", open=False):
            self._load_form(public)
        self._area("load")
        with gr.Accordion("Add a second model", open=False, visible=not public):
            self.second_model = gr.Textbox("", label="Second model", placeholder="owner/model on Hugging Face")
            self.second_name = gr.Textbox("", label="Call it", placeholder="v2", max_length=40)
            self.add_model = gr.Button("Add", variant="primary", size="sm")
        self.restart = gr.Button("New conversation", size="sm", elem_id="restart")
        with gr.Column(visible=not public, min_width=0):
            self.title = gr.Textbox(label="Name of this conversation", max_length=60, max_lines=1, elem_id="title")
            with gr.Row():
                self.export, self.delete = (_button(name, scale=1, visible=False) for name in ("Export", "Delete"))
            self._area("stored")
            self.stored = gr.Radio([], label="Conversations", elem_id="stored", interactive=True)

    def _ask(self) -> None:
        self._area("chat")
        with gr.Row(elem_id="status-row"):
            self.selection = _drawn("selection")
            self.clear = _button("Clear selection", visible=False)
            self.to_review = _button("Review these", visible=False)
            self.save = _button("Download", visible=False)
        with gr.Row(elem_id="question-row"):
            self.question = gr.Textbox(
                placeholder="Ask, or type a text",
                label="Question",
                show_label=False,
                container=False,
                autofocus=True,
                max_lines=5,
                min_width=100,
                elem_id="question",
            )
            self.send, self.stop = _button("Send", variant="primary", size="md"), _button("Stop", size="md")

    def _bench(self, public: bool) -> None:
        with gr.Column(elem_id="current", min_width=0):
            self.text_title = _drawn("text-title")
            self.texts = [
                gr.Textbox(
                    label=label,
                    show_label=False,
                    container=False,
                    max_lines=5,
                    elem_classes="editor",
                    interactive=True,
                    visible=not second,
                )
                for second, label in enumerate(("Edit the current text", "Edit its second text"))
            ]
            self._pane("text", "text")
        with gr.Tabs(elem_id="panes") as self.tabs:
            with gr.Tab("Overview", id="overview") as self.overview_tab:
                self._pane("overview", "overview")
            with gr.Tab("Rows", id="rows") as self.rows_tab:
                self.search = gr.Textbox(
                    label="Search",
                    show_label=False,
                    container=False,
                    placeholder="Search for a word or phrase",
                    max_lines=1,
                    elem_id="search",
                    interactive=True,
                )
                self._pane("rows", "rows")
            with gr.Tab("Review", id="review", elem_id="review", visible=not public) as self.review_tab:
                self._review()

    def _review(self) -> None:
        self._pane("review", "review-card")
        self.mending = gr.Textbox(
            label="Mend the text, if it needs it",
            elem_id="review-text",
            max_length=limits.TEXT_CHARACTERS,
            visible=False,
        )
        self.label = gr.Radio([], label="Its label", elem_id="review-label", interactive=True)
        with gr.Row():
            self.accept, self.reject, self.skip, self.undo = (
                _button(name, f"review-{name.lower()}") for name in ("Accept", "Reject", "Skip", "Undo")
            )
        gr.HTML(html.blocks([note(_KEYS)]), js_on_load=None)
        self.outcome = _drawn("review-outcome")

    def _load_form(self, public: bool) -> None:
        size, kinds = f"up to {limits.UPLOAD_BYTES // 2**20} MB", list(SUFFIXES)
        model = gr.Textbox(label="Model", placeholder="owner/model on Hugging Face", visible=not public, max_length=200)
        self.data = gr.File(label=f"Data, {size}", file_types=kinds, height=150, elem_id="data-file")
        with gr.Accordion("More options", open=False):
            self.train = gr.File(label="Training split", file_types=kinds, height=150, elem_id="train-file")
            self.options = {
                name: gr.Textbox(
                    label=title,
                    placeholder=_EXAMPLES.get(name),
                    visible=not (public and name in OF_THE_MODEL),
                    interactive=True,
                )
                for name, title in OPTIONS.items()
            }
        self.form = [model, self.data, self.train, *self.options.values()]
        """In the order of LoadForm's fields."""
        self.load = gr.Button("Load", variant="primary", size="sm")
