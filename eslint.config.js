// For the report's script. scripts/lint gets these packages.
const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  { files: ["harness/**"], languageOptions: { globals: { ...globals.browser, Chart: "readonly" } } },
  { files: ["eslint.config.js"], languageOptions: { sourceType: "commonjs" } },
];
