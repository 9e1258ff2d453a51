// Added to JupyterLite's page, so that it works on a phone or a tablet.
const NARROW = 1000; // in px: below this, a stepper's two columns need the whole width
const PHONE = 600;

// A menu acts on the item that the pointer last moved over, and a tap does not move.
addEventListener("pointerdown", event => {
  const menu = event.target.closest?.(".lm-Menu");
  if (menu && event.pointerType !== "mouse") menu.dispatchEvent(new PointerEvent("pointermove", event));
}, true);

// The click that follows that tap would land on any dialog that the item has opened, and close it.
addEventListener("touchstart", ({ target }) => {
  const dropClick = event => event.cancelable && event.preventDefault();
  if (target.closest?.(".lm-Menu")) target.addEventListener("touchend", dropClick, { once: true });
}, true);

// The list of files is closed until the learner asks for it. Lab opens it late in its start.
const { shell } = jupyterapp;
function closeFiles() {
  const hasLesson = new URLSearchParams(location.search).has("path");
  if (hasLesson && innerWidth < NARROW && !shell.leftCollapsed) shell.collapseLeft();
}
shell.layoutModified.connect(closeFiles);
for (const kind of ["pointerdown", "keydown"]) {
  addEventListener(kind, ({ target }) => {
    if (kind === "keydown" || target.closest?.(".jp-SideBar, .lm-MenuBar")) shell.layoutModified.disconnect(closeFiles);
  }, true);
}
shell.currentChanged.connect(closeFiles);

await jupyterapp.restored;
closeFiles();
if (innerWidth < PHONE && shell.isSideTabBarVisible("right")) shell.toggleSideTabBarVisibility("right");
