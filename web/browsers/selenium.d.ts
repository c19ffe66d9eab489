/** Selenium's types have this module only under the name by which CommonJS finds it. */
declare module "selenium-webdriver/remote/index.js" {
  export * from "selenium-webdriver/remote";
}
