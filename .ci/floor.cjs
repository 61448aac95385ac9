// Holds the page to the oldest browsers that it supports: Safari 16.4, Chrome 112 and Firefox 121.
// tsconfig.json's target does the same for JavaScript's own functions.

const css = {
  files: ["**/*.css"],
  language: "css/css",
  plugins: { css: require("@eslint/css").default },
  rules: {
    // They have all of Baseline 2022. They have each exception below too, or can do without it.
    "css/use-baseline": [
      "error",
      {
        available: 2022,
        allowAtRules: ["container"],
        allowFunctions: ["color-mix"],
        allowSelectors: ["has"],
        allowUnits: ["cqh", "cqw", "lh"],
        allowProperties: [
          "accent-color",
          "container-type",
          "font-variant-emoji",
          "forced-color-adjust",
          "mask",
          "outline",
          "overscroll-behavior",
          "overscroll-behavior-y",
          "resize",
          "scrollbar-width",
          "user-select",
        ],
      },
    ],
    // What that rule misses.
    "no-restricted-syntax": [
      "error",
      { selector: "Rule :matches(Rule, Atrule)", message: "No nesting." },
      { selector: "Raw[value=/light-dark[(]/]", message: "No light-dark(): see page.css." },
      { selector: "Declaration[property=content] Operator", message: "No alternative text." },
      { selector: "Identifier[name=safe]", message: "No safe alignment." },
    ],
  },
};

const js = {
  files: ["**/*.js"],
  languageOptions: { ecmaVersion: 2023 },
  plugins: { compat: require("eslint-plugin-compat") },
  settings: { browsers: ["safari 16.4", "ios_saf 16.4", "chrome 112", "firefox 121"] },
  rules: { "compat/compat": "error" },
};

module.exports = [css, js];
