// Added to JupyterLite's page, so that a lesson opens sooner, and a reload comes back to it.
const WIDGET = "application/vnd.jupyter.widget-view+json";
const linked = new URLSearchParams(location.search).get("path");

// A saved widget has lost its kernel, and would show as an error.
function showStills(notebook) {
  for (const { outputs } of notebook.cells) {
    for (let index = 0; index < (outputs?.length ?? 0); index++) {
      const output = outputs.get(index).toJSON();
      if (output.data?.[WIDGET] && output.metadata?.puzzlelib?.still) {
        delete output.data[WIDGET];
        outputs.set(index, output);
      }
    }
  }
}

function showInAddress() {
  const path = jupyterapp.shell.currentWidget?.context?.path;
  if (path) history.replaceState(null, "", `?path=${encodeURIComponent(path)}`);
}

jupyterapp.docRegistry.addWidgetExtension("Notebook", {
  createNew(panel, context) {
    if (!context.isReady) context.ready.then(() => showStills(context.model));
    context.ready.then(showInAddress);
    context.pathChanged.connect(showInAddress);
  },
});
jupyterapp.shell.currentChanged.connect(showInAddress);

// Python loads on another thread, so start it while the lesson is still being laid out.
// The notebook finds this session by its path, and its own connection serves the widgets.
await jupyterapp.started;
if (linked?.endsWith(".ipynb")) {
  await jupyterapp.serviceManager.sessions.startNew(
    { path: linked, name: linked, type: "notebook", kernel: { name: "python" } },
    { kernelConnectionOptions: { handleComms: false } },
  );
}
