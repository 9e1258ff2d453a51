"""JupyterHub settings for the course. Add your own authenticator and HTTPS: see teaching.md."""

c = get_config()  # noqa: F821

# This runs as the learner at each start of their server, and never overwrites their work.
c.Spawner.cmd = [
    "sh",
    "-c",
    'puzzlelib copy "$HOME/puzzlelib-lessons" && exec jupyterhub-singleuser "$@"',
    "sh",
]
c.Spawner.default_url = "/lab/tree/puzzlelib-lessons/00_start_here.ipynb"

# A whole class starts at once, and each server then takes longer to answer.
c.Spawner.http_timeout = 120

# Each open lesson has a kernel of its own. End those that have been left for an hour.
c.Spawner.args = [
    "--MappingKernelManager.cull_idle_timeout=3600",
    "--MappingKernelManager.cull_connected=True",
]

# A learner who comes back sees each widget's still, and no error.
c.Spawner.args.append("--ServerApp.contents_manager_class=puzzlelib.course.lab.KeepStills")
