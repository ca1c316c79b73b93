const path = require("node:path");
const { getDefaultConfig, mergeConfig } = require("@react-native/metro-config");

const shared = [path.join(__dirname, "../src"), path.join(__dirname, "../../js/src")];
const aliases = {
  "#motion": path.join(__dirname, "src/Motion.tsx"),
  "#svg": "@amazon-devices/react-native-svg",
  "@rollroom/client": path.join(shared[1], "index.ts"),
};

module.exports = mergeConfig(getDefaultConfig(__dirname), {
  watchFolders: shared,
  resolver: {
    // The shared sources get their packages from this folder, so that there is one React.
    nodeModulesPaths: [path.join(__dirname, "node_modules")],
    resolveRequest: (context, name, platform) => context.resolveRequest(context, aliases[name] ?? name, platform),
  },
});
