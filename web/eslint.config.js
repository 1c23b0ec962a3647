import javascript from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default typescript.config(javascript.configs.recommended, typescript.configs.recommended, {
  languageOptions: { globals: { ...globals.browser, ...globals.node } },
});
