"""The operations as tools for a coding agent, over the Model Context Protocol."""
