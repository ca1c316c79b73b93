/** How esbuild compiles the app for browsers, both for the server and for the TVs' packages. */
export const browserOptions = {
  absWorkingDir: import.meta.dirname,
  // Preact does React's work in a tenth of its size. The native app has React itself.
  alias: { "react-native": "react-native-web", react: "preact/compat", "react-dom": "preact/compat" },
  define: { "process.env.NODE_ENV": '"production"', global: "self", globalThis: "self" },
  target: "chrome68",
  inject: ["src/web/old/calls.ts"],
  logOverride: { "unsupported-regexp": "error" },
  bundle: true,
  minify: true,
  charset: "utf8",
};
