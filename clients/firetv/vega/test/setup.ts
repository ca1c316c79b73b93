// Amazon's preset replaces the hooks with empty mocks. This brings them back, and fakes what is beneath them.
jest.unmock("@amazon-devices/react-native-kepler/Libraries/TV/useTVEventHandler");
jest.unmock("@amazon-devices/react-native-kepler/Libraries/Utilities/KeplerBackHandler");

function mockRegistry(): object {
  const preset = jest.requireActual("@amazon-devices/react-native-kepler/jest/mocks/TurboModuleRegistry");
  const { nativeModules } = jest.requireActual("./native");
  const get = (name: string): object => nativeModules[name] ?? preset.get(name);
  return { get, getEnforcing: get };
}
jest.mock("@amazon-devices/react-native-kepler/Libraries/TurboModule/TurboModuleRegistry", () => mockRegistry());
jest.mock("@amazon-devices/keplerscript-turbomodule-api", () => ({ TurboModuleRegistry: mockRegistry() }));

jest.mock("@amazon-devices/react-native-kepler/Libraries/Utilities/Dimensions", () => ({
  __esModule: true,
  default: {
    get: () => ({ width: 960, height: 540, scale: 2, fontScale: 1 }),
    addEventListener: () => ({ remove() {} }),
  },
}));

// With this set, MMKV would use a mock of its own.
delete process.env.JEST_WORKER_ID;

// The globals of a Vega device.
for (const name of ["TextEncoder", "TextDecoder", "crypto"]) {
  Object.defineProperty(globalThis, name, { value: undefined, writable: true, configurable: true });
}
Object.assign(globalThis, {
  WebSocket: jest.requireActual("@amazon-devices/react-native-kepler/Libraries/WebSocket/WebSocket").default,
  // Messages arrive when the server sends them, outside act().
  IS_REACT_ACT_ENVIRONMENT: false,
});
jest.spyOn(console, "debug").mockImplementation();
jest.spyOn(console, "log").mockImplementation();
