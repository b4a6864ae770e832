import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  { files: ["page/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["page/**"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "What the page is given is only ever text.",
        })),
      ],
    },
  },
  { ignores: ["page/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
