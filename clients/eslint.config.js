import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import ts from "typescript-eslint";

export default ts.config(
  { ignores: ["js/src/gen", "js/dist", "**/test-results", "firetv/vega/build"] },
  js.configs.recommended,
  ts.configs.recommended,
  { rules: { eqeqeq: "error", "max-lines": ["error", 400] } },
  {
    files: ["*/src/**/*.{ts,tsx}"],
    extends: [ts.configs.strictTypeChecked, hooks.configs["recommended-latest"]],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  {
    // Without type information, so that linting does not need Vega's packages.
    files: ["firetv/vega/src/**"],
    extends: [ts.configs.strict, hooks.configs["recommended-latest"]],
  },
  {
    files: ["firetv/vega/*.config.js"],
    languageOptions: { sourceType: "commonjs", globals: { __dirname: "readonly" } },
    rules: { "@typescript-eslint/no-require-imports": "off" },
  },
  {
    // The view tree must also run where there is no browser.
    files: ["firetv/src/**/*.{ts,tsx}"],
    ignores: ["firetv/src/web/**", "firetv/src/embed/main.tsx"],
    rules: { "no-restricted-globals": ["error", "window", "document", "location", "localStorage", "navigator"] },
  },
);
