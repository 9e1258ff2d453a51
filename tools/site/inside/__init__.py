"""What runs inside the browser's Python: in JupyterLite's kernel, or in the pages' own worker."""
