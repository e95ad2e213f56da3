// Case folding for the search index. It is part of the stored format.

const foldedCodes = new Uint16Array(0x10000);

function computeFoldedCode(code: number): number {
  const isSurrogate = (code & 0xf800) === 0xd800;
  const value = isSurrogate ? 1 : String.fromCharCode(code).toLowerCase().toUpperCase().charCodeAt(0) || 1;
  foldedCodes[code] = value;
  return value;
}

/** Returns, for each of `texts`, a non-zero case-folded value for each UTF-16 code unit. */
export function foldCase(texts: readonly string[]): Uint16Array[] {
  const allCodes = new Uint16Array(texts.reduce((total, text) => total + text.length, 0));
  const bytes = Buffer.from(allCodes.buffer);
  let offset = 0;
  return texts.map((text) => {
    const codes = allCodes.subarray(offset, offset + text.length);
    offset += text.length;
    const isAscii = Buffer.byteLength(text) === text.length && !text.includes("\0");
    bytes.write(isAscii ? text.toUpperCase() : text, codes.byteOffset, "utf16le");
    if (!isAscii) foldInPlace(codes);
    return codes;
  });
}

function foldInPlace(codes: Uint16Array): void {
  for (let index = 0; index < codes.length; index++) {
    const code = codes[index] as number;
    codes[index] = foldedCodes[code] || computeFoldedCode(code);
  }
}
