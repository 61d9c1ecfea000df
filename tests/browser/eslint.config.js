import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["tests/browser/results/"] },
  js.configs.recommended,
  {
    files: ["public/*.js"],
    languageOptions: { sourceType: "script", globals: { ...globals.worker, wasm_bindgen: "readonly" } },
  },
  { files: ["benches/engine.js"], languageOptions: { globals: { wasm_bindgen: "readonly" } } },
  {
    files: ["tests/browser/*.js", "benches/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    // Playwright reads a fixture's needs from its first parameter, even when it has none.
    rules: { "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }] },
  },
];
