"""The book's pages as ordinary notebooks, which read cleanly in JupyterLab, VS Code or GitHub."""
