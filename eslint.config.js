import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
    { ignores: ["build*/"] },
    js.configs.recommended,
    {
        // Tests and the benchmark run in Node, and hand some of their functions to a page.
        languageOptions: { globals: { ...globals.browser, ...globals.node } },
        rules: { eqeqeq: "error", "prefer-const": "error" },
    },
    {
        files: ["**/*.ts"],
        extends: [typescript.configs.recommendedTypeChecked],
        languageOptions: { parserOptions: { projectService: true } },
        rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
    },
);
