import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["tests/browser/results/"] },
  js.configs.recommended,
  { files: ["public/boot.js"], languageOptions: { globals: globals.browser } },
  { files: ["public/offline.js"], languageOptions: { sourceType: "script", globals: globals.serviceworker } },
  {
    files: ["tests/browser/*.js", "benches/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser, wasm_bindgen: "readonly" } },
    // Playwright reads a fixture's needs from its first parameter, even when it has none.
    rules: { "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }] },
  },
];
