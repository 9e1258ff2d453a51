// Python, on a thread of its own. Each message calls a function in tools/site/inside/.
// The build puts `settings` above this line.
const address = path => new URL(path, import.meta.url).href;

async function download(name) {
  const reply = await fetch(address(name));
  if (!reply.ok) throw new Error(`${name}: ${reply.status}`);
  return new Uint8Array(await reply.arrayBuffer());
}

// An import cannot wait for a promise.
function downloadNow(name) {
  const request = new XMLHttpRequest();
  request.open("GET", address(name), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${name}: ${request.status}`);
  return new Uint8Array(request.response);
}

async function start({ module, language }) {
  const packages = download("packages.zip"), url = address(settings.pyodide);
  const { loadPyodide } = await import(url);
  const pyodide = await loadPyodide({
    indexURL: new URL(".", url).href,
    ...settings.stdlib && { stdLibURL: address(settings.stdlib) },
    jsglobals: {}, // A link's code has no business with the lessons that this browser has saved.
  });
  const keep = (name, bytes) => pyodide.FS.writeFile(`/site-packages/${name}`, bytes);
  pyodide.FS.mkdir("/site-packages");
  keep("packages.zip", await packages);
  pyodide.runPython("import sys; sys.path.append('/site-packages/packages.zip')");
  const calls = pyodide.pyimport("tools.site.inside.calls");
  return calls.start(module, language, settings.later, name => keep(name, downloadNow(name)));
}

onmessage = ({ data: wanted }) => {
  onmessage = null;
  start(wanted).then(answer => {
    onmessage = ({ data }) => postMessage({ value: JSON.parse(answer(JSON.stringify(data))) });
    postMessage({});
  }, error => postMessage({ error: String(error) }));
};
