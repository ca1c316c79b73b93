const kepler = "<rootDir>/node_modules/@amazon-devices/react-native-kepler";

module.exports = {
  preset: "@amazon-devices/react-native-kepler",
  setupFiles: ["./test/setup.ts"],
  testTimeout: 60_000,
  transform: { "\\.(js|ts|tsx)$": ["babel-jest", { configFile: require.resolve("./babel.config.json") }] },
  transformIgnorePatterns: ["node_modules/(?!(react-native|@react-native|@amazon-devices)/)"],
  modulePaths: ["<rootDir>/node_modules"],
  moduleNameMapper: {
    "^#motion$": "<rootDir>/src/Motion.tsx",
    "^#svg$": "@amazon-devices/react-native-svg",
    "^@rollroom/client$": "<rootDir>/../../js/src",
    "^(react|react/jsx-runtime)$": "<rootDir>/node_modules/$1",
    "^react-native$": kepler,
    "^react-native/(Libraries/.*)$": `${kepler}/$1`,
  },
};
