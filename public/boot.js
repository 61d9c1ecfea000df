// Starts the site. The page compiles the WebAssembly once, and hands it to each worker, which runs this same script.
// So a page and its workers are always of one release.

/**
 * @typedef {object} Glue The module that wasm-bindgen writes.
 * @property {(options: { module_or_path: WebAssembly.Module }) => Promise<unknown>} default
 * @property {(spawnWorker: () => Worker) => void} start_page
 * @property {() => void} start_worker
 */

/** @param {string} url @returns {Promise<WebAssembly.Module>} */
async function compile(url) {
  const response = await fetch(url);
  // Streaming needs the right type, which not every plain file server gives.
  const canStream = response.headers.get("content-type") === "application/wasm";
  return canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

/** @param {DOMStringMap} files */
async function startPage({ js = "", wasm = "", offline }) {
  const glueUrl = new URL(js, location.href).href;
  /** @type {[Glue, WebAssembly.Module]} */
  const [glue, module] = await Promise.all([import(glueUrl), compile(wasm)]);
  await glue.default({ module_or_path: module });
  addEventListener("error", (event) => ownUp(event.error));
  addEventListener("unhandledrejection", (event) => ownUp(event.reason));
  glue.start_page(() => {
    const worker = new Worker(import.meta.url, { type: "module" });
    worker.postMessage({ glueUrl, module });
    return worker;
  });
  // There is no service worker over plain HTTP, or where it is turned off; the site then only needs its server.
  if (offline) navigator.serviceWorker?.register(offline).catch(() => {});
}

/** @param {{ glueUrl: string, module: WebAssembly.Module }} release */
async function startWorker({ glueUrl, module }) {
  /** @type {Glue} */
  const glue = await import(glueUrl);
  await glue.default({ module_or_path: module });
  Object.assign(self, { dicewright: glue });
  glue.start_worker();
}

/** @param {unknown} error */
function explain(error) {
  const status = document.getElementById("loading-status");
  const isTooOld = typeof WebAssembly !== "object" || error instanceof WebAssembly.CompileError;
  status?.setAttribute("role", "alert");
  status?.replaceChildren(
    isTooOld
      ? "This browser cannot run the WebAssembly that Dicewright needs. Turn it on, or use a current browser."
      : "Dicewright could not be loaded. Check your connection, and reload the page.",
  );
}

/** A panic is a trap, after which the page cannot speak for itself. @param {unknown} error */
function ownUp(error) {
  if (!(error instanceof WebAssembly.RuntimeError) || document.getElementById("fault")) return;
  const message = "Dicewright has met a fault of its own, and what it shows may be out of date. Copy your text, then reload the page.";
  document.body.append(Object.assign(document.createElement("p"), { id: "fault", className: "toast failed", role: "alert", textContent: message }));
}

if (typeof document === "undefined") {
  // The page is told of errors, but not of rejected promises.
  self.onmessage = (event) => startWorker(event.data).catch(reportError);
} else {
  startPage(document.getElementById("boot")?.dataset ?? {}).catch(explain);
}
