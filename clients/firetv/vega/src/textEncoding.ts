// Vega may have neither class, and generated Protobuf code needs both as it loads. Import this first.

class Utf8Encoder {
  /** Half of a surrogate pair becomes U+FFFD. */
  encode(text: string): Uint8Array {
    const escaped = encodeURIComponent(text.replace(/[\ud800-\udfff]/gu, "\ufffd"));
    const bytes = escaped.match(/%..|./g) ?? [];
    return Uint8Array.from(bytes, (byte) => (byte.length > 1 ? parseInt(byte.slice(1), 16) : byte.charCodeAt(0)));
  }
}

class Utf8Decoder {
  /** Throws on bytes that are not UTF-8. */
  decode(bytes: Uint8Array): string {
    let escaped = "";
    for (const byte of bytes) escaped += (byte < 16 ? "%0" : "%") + byte.toString(16);
    return decodeURIComponent(escaped);
  }
}

const globals = globalThis as { TextEncoder?: unknown; TextDecoder?: unknown };
globals.TextEncoder ??= Utf8Encoder;
globals.TextDecoder ??= Utf8Decoder;

export {};
