"""The course as one static site: pages to read, and JupyterLite to run them in."""
