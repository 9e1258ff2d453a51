// Added to JupyterLite's page, so that a reload comes back to the same lesson, with its pictures.
const WIDGET = "application/vnd.jupyter.widget-view+json";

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

while (!window.jupyterapp) await new Promise(resume => setTimeout(resume, 20));
jupyterapp.docRegistry.addWidgetExtension("Notebook", {
  createNew(panel, context) {
    if (!context.isReady) context.ready.then(() => showStills(context.model));
    context.ready.then(showInAddress);
    context.pathChanged.connect(showInAddress);
  },
});
jupyterapp.shell.currentChanged.connect(showInAddress);
