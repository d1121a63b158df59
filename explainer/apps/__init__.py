"""The ways in: the command line, the page and batch runs. Each draws results its own way."""
