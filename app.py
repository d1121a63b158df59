"""Starts the chat. On a Hugging Face Space it starts the public demo."""

import os
import sys

from explainer.apps.cli.main import main

if __name__ == "__main__":
    on_space = ["--public", "--host", "0.0.0.0", "--no-browser"] if "SPACE_ID" in os.environ else []
    sys.exit(main([*on_space, *sys.argv[1:]]))
