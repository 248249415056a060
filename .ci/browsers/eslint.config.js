// Run from the top of the repository: see .ci/run.

import css from "@eslint/css";
import compat from "eslint-plugin-compat";
import esx from "eslint-plugin-es-x";
import globals from "globals";

const OLDEST = ["safari 15.4", "ios_saf 15.4", "chrome 100", "firefox esr"];
// The compat plugin knows a method only where it can tell whose it is.
const NEWER_METHODS = ["requestSubmit", "checkVisibility", "showPopover", "hidePopover", "togglePopover"];

export default [
  {
    files: ["static/js/**/*.js"],
    plugins: { compat, "es-x": esx },
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    // That one is read only to find out whether the browser has it.
    settings: { browsers: OLDEST, lintAllEsApis: true, polyfills: ["document.fullscreenEnabled"], "es-x": { aggressive: true } },
    rules: {
      "compat/compat": "error",
      "es-x/no-array-prototype-toreversed": "error",
      "es-x/no-array-prototype-tosorted": "error",
      "es-x/no-array-prototype-tospliced": "error",
      "es-x/no-array-prototype-with": "error",
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "no-restricted-properties": [
        "error",
        ...NEWER_METHODS.map((property) => ({ property })),
        { object: "AbortSignal", property: "timeout" },
      ],
    },
  },
  {
    files: ["static/css/**/*.css"],
    plugins: { css },
    language: "css/css",
    rules: {
      // Anything that every browser had by 2021 is safe. Anything newer goes inside `@supports`, or here.
      "css/use-baseline": [
        "error",
        {
          available: 2021,
          // The oldest browsers have these, some with a prefix, or else lose nothing that matters.
          allowAtRules: ["page"],
          allowMediaConditions: ["forced-colors"],
          allowProperties: [
            ...["accent-color", "appearance", "color-scheme", "forced-color-adjust", "outline"],
            ...["print-color-adjust", "scrollbar-color", "scrollbar-width", "text-wrap", "user-select"],
          ],
          allowPropertyValues: {
            "align-content": ["safe", "start"],
            "align-self": ["end", "start"],
            "break-after": ["avoid"],
            "overflow-wrap": ["anywhere"],
            "overflow-x": ["clip"],
          },
          allowSelectors: ["backdrop", "focus-visible"],
        },
      ],
    },
  },
];
