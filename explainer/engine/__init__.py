"""Call, Result, Workspace and execute, which every way in shares."""
