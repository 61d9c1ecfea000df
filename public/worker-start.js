// Starts the worker. Its files have no content hash, so the page's build id, which is this
// script's query, is passed on to keep an old copy in a cache from being used.
importScripts(`./worker.js${location.search}`);

/** @type {(options: { module_or_path: string }) => Promise<unknown>} */
// @ts-expect-error -- worker.js declares it.
const instantiate = wasm_bindgen;

// The page is told of errors, but not of rejected promises.
instantiate({ module_or_path: `./worker_bg.wasm${location.search}` }).catch(reportError);
