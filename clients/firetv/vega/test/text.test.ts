import "../src/textEncoding";
import { socketUrl } from "../../src/launcher/address";

test.each([
  ["192.168.1.20", "ws://192.168.1.20:8080/ws"],
  ["den.local:9000", "ws://den.local:9000/ws"],
  ["[fd00::1]", "ws://[fd00::1]:8080/ws"],
  ["den:443", "wss://den:443/ws"],
  [" Chess.Example.org\n", "wss://chess.example.org/ws"],
  ["example.org:8443/games/", "wss://example.org:8443/games/ws"],
  ["http://example.org", "ws://example.org/ws"],
  ["HTTPS://10.0.0.2/", "wss://10.0.0.2/ws"],
  ["wss://example.org/ws", "wss://example.org/ws"],
])("%j is %s", (address, url) => expect(socketUrl(address)).toBe(url));

test.each(["", "192.168.1", "192.168.1.256", "a..b", "den:", "den:0", "den:65536", "ftp://den", "me@den", "http://"])(
  "%j is no address",
  (address) => expect(socketUrl(address)).toBeUndefined(),
);

test.each(["", "100% a\n\0", "Zoë 王 🎲", "\ufeffa", "half \ud83c"])("%j is UTF-8 as Node writes it", (text) => {
  const bytes = Buffer.from(text);
  expect([...new TextEncoder().encode(text)]).toEqual([...bytes]);
  expect(new TextDecoder().decode(bytes)).toBe(bytes.toString());
});
