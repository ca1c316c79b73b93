const ADDRESS =
  /^(?:(?:http|ws)(s?):\/\/)?((?:[a-z\d-]+\.)*[a-z\d-]+|\[[\da-f:]+\])(?::(\d{1,5}))?((?:\/[\w.~-]+)*)\/?$/i;
const HOME_NETWORK = /^([\d.]+|\[.+|[^.]+|.+\.(local|lan|internal|home\.arpa))$/;
const SERVER_PORT = "8080";

export const MAX_LENGTH = 100;

/**
 * The WebSocket URL for an address as people give it, or undefined if it is none. With no scheme, a numeric address or
 * a home network's name is taken for a server as it starts by default, and any other name for one behind TLS.
 */
export function socketUrl(address: string): string | undefined {
  const [, tls, name, givenPort, path = ""] = ADDRESS.exec(address.trim()) ?? [];
  const host = name?.toLowerCase();
  if (!host || isBrokenIpv4(host) || (givenPort && !isPort(Number(givenPort)))) return undefined;
  const atHome = tls === undefined && givenPort !== "443" && HOME_NETWORK.test(host);
  const scheme = atHome || tls === "" ? "ws" : "wss";
  const port = givenPort ?? (atHome ? SERVER_PORT : undefined);
  return `${scheme}://${host}${port ? `:${port}` : ""}${path.replace(/\/ws$/, "")}/ws`;
}

function isPort(port: number): boolean {
  return port >= 1 && port <= 65535;
}

function isBrokenIpv4(host: string): boolean {
  const parts = host.split(".").map(Number);
  return /^[\d.]+$/.test(host) && (parts.length !== 4 || parts.some((part) => part > 255));
}
