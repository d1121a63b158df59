"""The page's components."""

import gradio as gr

from explainer.apps.web.review import ReviewTab
from explainer.core import limits
from explainer.data.readers import SUFFIXES


class Layout:
    def __init__(self, public: bool) -> None:
        with gr.Sidebar(width=330):
            gr.HTML("<h1>Explainer</h1>", padding=False)
            self.panel = gr.HTML(elem_id="panel", padding=False)
            self.row = gr.Dropdown([], label="Pick a row", value=None, allow_custom_value=True, interactive=True)
            self.judges = gr.CheckboxGroup([], label="Judges", elem_id="judges", interactive=True)
            with gr.Accordion("Load data" if public else "Load a model or data", open=False):
                self._load_form(public)
            with gr.Accordion("Add a second model", open=False, visible=not public):
                self.second_model = gr.Textbox("", label="Second model", placeholder="owner/model on Hugging Face")
                self.second_name = gr.Textbox("", label="Call it", placeholder="v2", max_length=40)
                self.add_model = gr.Button("Add", variant="primary", size="sm")
            with gr.Accordion("Conversations", open=False, visible=not public):
                self.stored = gr.Dropdown([], label="Stored conversations", value=None, interactive=True)
                with gr.Row():
                    self.reopen, self.export, self.delete = (
                        gr.Button(name, size="sm", min_width=60) for name in ("Open", "Export", "Delete")
                    )
            self.restart = gr.Button("New conversation", size="sm")
            self.theme = gr.Button("Light or dark", size="sm")
        with gr.Tabs() as self.tabs:
            with gr.Tab("Chat", id="chat") as self.chat_tab:
                self._chat()
            self.review = None if public else ReviewTab()
        self.download = gr.Textbox(visible="hidden")

    def _chat(self) -> None:
        self.chat = gr.Chatbot(
            elem_id="chat",
            show_label=False,
            scale=1,
            height="calc(100vh - 250px)",
            latex_delimiters=[],
            buttons=[],
            group_consecutive_messages=False,
            allow_file_downloads=False,
        )
        with gr.Row(equal_height=True, elem_id="status-row"):
            self.selection = gr.HTML(elem_id="selection", padding=False)
            self.clear = gr.Button("Clear selection", size="sm", scale=0, min_width=130, visible=False)
            self.to_review = gr.Button("Review these", size="sm", scale=0, min_width=130, visible=False)
            self.save = gr.Button("Download", size="sm", scale=0, min_width=110, visible=False)
            self.status = gr.HTML(elem_id="status", padding=False)
        with gr.Row(equal_height=True):
            self.question = gr.Textbox(
                placeholder='Ask about a row, or type a text: why is "a dull, warm film" negative?',
                label="Question",
                show_label=False,
                container=False,
                autofocus=True,
                max_lines=6,
                scale=1,
                elem_id="question",
            )
            self.send = gr.Button("Send", variant="primary", scale=0, min_width=80)
            self.stop = gr.Button("Stop", scale=0, min_width=80)

    def _load_form(self, public: bool) -> None:
        """In the order of LoadForm's fields."""
        size = f"up to {limits.UPLOAD_BYTES // 2**20} MB"
        self.form = [
            gr.Textbox(label="Model", placeholder="owner/model on Hugging Face", visible=not public, max_length=200),
            gr.File(label=f"Data, {size}", file_types=list(SUFFIXES), height=150, elem_id="data-file"),
        ]
        with gr.Accordion("More options", open=False):
            self.form += [
                gr.File(label="Training split", file_types=list(SUFFIXES), height=150, elem_id="train-file"),
                gr.Textbox(label="Labels (--labels)", placeholder="negative,positive", visible=not public),
                gr.Textbox(label="Task (--task)", visible=not public, max_length=500),
                *(
                    gr.Textbox(label=f"{role.title()} column (--{role}-column)")
                    for role in ("text", "pair", "label", "id")
                ),
                gr.Textbox(label="Label map (--label-map)", placeholder="0=negative,1=positive"),
            ]
        self.load = gr.Button("Load", variant="primary", size="sm")
