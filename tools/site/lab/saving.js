// Added to JupyterLite's page, so that work is saved, stays saved, and is downloaded whole.
const open = new Set();

// Lab starts an autosave without waiting for the last. On a slow device the second then sees the
// first one's file as someone else's, and asks "File Changed". So saves take turns.
function saveInTurn(context) {
  const save = context.save.bind(context);
  let latest = Promise.resolve(), waiting = null;
  context.save = () => {
    waiting ??= latest.catch(() => {}).then(() => {
      waiting = null;
      return save();
    });
    return latest = waiting;
  };
}

const saveChanges = context => context.isReady && context.model.dirty && context.save();
const saveAll = () => Promise.allSettled([...open].map(saveChanges));

for (const factory of ["Notebook", "Editor"]) {
  jupyterapp.docRegistry.addWidgetExtension(factory, {
    createNew(panel, context) {
      if (open.has(context)) return;
      open.add(context);
      context.disposed.connect(() => open.delete(context));
      saveInTurn(context);
    },
  });
}

// A download is made from the saved file, which may be some seconds behind the screen.
const { contents } = jupyterapp.serviceManager, downloadUrl = contents.getDownloadUrl.bind(contents);
contents.getDownloadUrl = async path => {
  await Promise.all([...open].filter(context => context.path === path).map(saveChanges));
  return downloadUrl(path);
};

// A phone may end a tab that is out of sight, with no warning.
document.addEventListener("visibilitychange", saveAll);

// Without this, a browser that is short of space may delete the work. Some ask the learner first.
navigator.storage?.persist?.();
