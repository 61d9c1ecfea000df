// Starts the site. It downloads the page's module and the worker's side by side, and keeps the worker's in memory.
// Every later worker is made from that copy, so it is of the page's own release and needs no network.

/**
 * @typedef {object} PageScript The script that wasm-bindgen writes for the page's module.
 * @property {(options: { module_or_path: WebAssembly.Module }) => Promise<unknown>} default
 * @property {(spawnWorker: () => Worker) => void} start
 */

/** This follows wasm-bindgen's script in a worker, and starts the module that comes as the first message. */
const START_WORKER = "\nself.onmessage = (event) => wasm_bindgen.initSync({ module: event.data });";

/** @param {string} url @returns {Promise<Response>} */
async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave status ${response.status}.`);
  return response;
}

/** @param {string} url @returns {Promise<WebAssembly.Module>} */
async function compile(url) {
  const response = await download(url);
  // Streaming needs the right type, which not every plain file server gives.
  const canStream = response.headers.get("content-type") === "application/wasm";
  return canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

/** @param {string} scriptUrl @param {string} moduleUrl @returns {Promise<PageScript>} */
async function loadPage(scriptUrl, moduleUrl) {
  /** @type {[PageScript, WebAssembly.Module]} */
  const [page, module] = await Promise.all([import(scriptUrl), compile(moduleUrl)]);
  await page.default({ module_or_path: module });
  return page;
}

/** @param {string} scriptUrl @param {string} moduleUrl @returns {Promise<() => Worker>} */
async function loadWorker(scriptUrl, moduleUrl) {
  const [script, module] = await Promise.all([download(scriptUrl).then((response) => response.text()), compile(moduleUrl)]);
  // A worker that is made from a blob inherits the page's content security policy, which one from a file would not.
  const url = URL.createObjectURL(new Blob([script, START_WORKER], { type: "text/javascript" }));
  return () => {
    const worker = new Worker(url);
    worker.postMessage(module);
    return worker;
  };
}

/** @param {DOMStringMap} files */
async function start({ pageJs = "", pageWasm = "", workerJs = "", workerWasm = "", offline }) {
  const [page, spawnWorker] = await Promise.all([loadPage(pageJs, pageWasm), loadWorker(workerJs, workerWasm)]);
  page.start(spawnWorker);
  // There is no service worker over plain HTTP, or where it is turned off; the site then only needs its server.
  if (offline) navigator.serviceWorker?.register(offline).catch(() => {});
}

/** @param {unknown} error */
function explainFailedStart(error) {
  console.error(error);
  const status = document.getElementById("loading-status");
  const isTooOld = typeof WebAssembly !== "object" || error instanceof WebAssembly.CompileError;
  status?.setAttribute("role", "alert");
  status?.replaceChildren(
    isTooOld
      ? "This browser cannot run the WebAssembly that Dicewright needs. Turn it on, or use a current browser."
      : "Dicewright could not be loaded. Check your connection, and reload the page.",
  );
  noticeTrap(error);
}

/** A panic ends in a trap, after which the page's module cannot speak for itself. @param {unknown} error */
function noticeTrap(error) {
  const isTrap = typeof WebAssembly === "object" && error instanceof WebAssembly.RuntimeError;
  if (!isTrap || document.getElementById("fault")) return;
  const message = "Dicewright has met a fault of its own, and what it shows may be out of date. Copy your text, then reload the page.";
  const notice = Object.assign(document.createElement("p"), { id: "fault", className: "toast failed", textContent: message });
  notice.setAttribute("role", "alert");
  document.body.append(notice);
}

addEventListener("error", (event) => noticeTrap(event.error));
addEventListener("unhandledrejection", (event) => noticeTrap(event.reason));
start(document.getElementById("boot")?.dataset ?? {}).catch(explainFailedStart);
