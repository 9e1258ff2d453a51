// A module of tools/site/inside/, running in a worker. Calls wait their turn, and for it to load.
class Python {
  static #script = new URL("python/worker.js", document.currentScript.src).href;
  #module; #worker; #latest; #fail;

  constructor(module) {
    this.#module = module;
  }

  // Resolves once Python has loaded. A failure's `name` is "unloaded", "crashed" or "stopped".
  start() {
    if (this.#worker) return this.loaded;
    // A worker made from a blob is bound by the page's own Content-Security-Policy.
    const source = new Blob([`import ${JSON.stringify(Python.#script)}`], { type: "text/javascript" });
    this.#worker = new Worker(URL.createObjectURL(source), { type: "module" });
    const wanted = { module: this.#module, language: document.documentElement.lang };
    return this.#latest = this.loaded = this.#send(wanted, "unloaded");
  }

  call(name, ...values) {
    this.start();
    return this.#latest = this.#latest.then(() => this.#send([name, ...values], "crashed"));
  }

  // Ends whatever is running, even inside C. The next call starts a new Python.
  stop(name = "stopped", detail = "") {
    this.#worker?.terminate();
    this.#worker = null;
    this.#fail?.(Object.assign(new Error(detail), { name }));
  }

  #send(message, failure) {
    return new Promise((resolve, reject) => {
      this.#fail = reject;
      this.#worker.onmessage = ({ data }) => data.error ? this.stop(failure, data.error) : resolve(data.value);
      this.#worker.onerror = event => this.stop(failure, event.message);
      this.#worker.postMessage(message);
    });
  }
}

// A page's words are in its template, so that scripts hold none.
const words = name => document.querySelector(`#words [data-name="${name}"]`)?.textContent ?? name;
