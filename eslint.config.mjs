import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/vendor/", "**/*.min.js"] },
  js.configs.recommended,
  {
    files: ["**/*.js"],
    languageOptions: { globals: { ...globals.browser } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    // A browser refuses modules on a page opened from a folder.
    files: ["pipeline/rulebinder/{publish,search}/**/*.js"],
    languageOptions: {
      sourceType: "script",
      globals: { Rulebinder: "readonly", RulebinderSearch: "readonly", MiniSearch: "readonly" },
    },
    rules: { "no-redeclare": ["error", { builtinGlobals: false }] },
  },
];
