"""The workbench's panes, each drawn from a conversation's state."""
