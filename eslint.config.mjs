// Holds the theme's scripts and styles to the oldest browsers that docs/site.md names.
// Biome does all other linting.

import css from "@eslint/css";
import { defineConfig } from "eslint/config";
import baseline from "eslint-plugin-baseline-js";
import es from "eslint-plugin-es-x";

const BASELINE_YEAR = 2022;
const language = es.configs["flat/restrict-to-es2022"];

// With no types to go by, a method is judged by its name alone ("aggressive"). That cannot be done
// for the new methods of iterators, since arrays have long had methods of the same names.
const iteratorMethods = Object.keys(language.rules)
  .filter((rule) => rule.startsWith("es-x/no-iterator-prototype-"))
  .map((rule) => [rule, ["error", { aggressive: false }]]);

const newElementMethods = ["checkVisibility", "showPicker", "showPopover", "togglePopover"];

// Older browsers colour a tick box their own way, draw an outline with square corners, and do not
// fade the edge of a wide table.
const harmless = ["accent-color", "outline", "mask", "mask-composite"];

export default defineConfig(
  {
    files: ["**/*.js"],
    plugins: { "baseline-js": baseline },
    extends: [language, baseline.configs.recommended({ available: BASELINE_YEAR, level: "error" })],
    settings: { "es-x": { aggressive: true } },
    rules: {
      ...Object.fromEntries(iteratorMethods),
      "no-restricted-properties": ["error", ...newElementMethods.map((property) => ({ property }))],
      // These are in ES2022, but Safari has had them only since 16.4.
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
    },
  },
  {
    files: ["**/*.css"],
    plugins: { css },
    language: "css/css",
    rules: {
      "css/use-baseline": ["error", { available: BASELINE_YEAR, allowProperties: harmless }],
    },
  },
);
