/** The socket's URL, from that or from the address that a TV opens. It does without URL, which not every TV has whole. */
export function socketUrl(address: string): string {
  const [, scheme, tls = "", host, path = "", query] =
    /^(http|ws)(s?):\/\/([^/?#]+)([^?#]*)([^#]*)/i.exec(address) ?? [];
  if (!scheme) return address;
  const isPage = scheme.toLowerCase() === "http" && !path.endsWith("/ws");
  const socketPath = isPage || path === "" || path.endsWith("/") ? `${path.replace(/\/$/, "")}/ws` : path;
  return `ws${tls.toLowerCase()}://${host}${socketPath}${query}`;
}
