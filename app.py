"""Starts the chat."""

import sys

from explainer.apps.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
