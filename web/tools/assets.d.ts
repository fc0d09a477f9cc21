declare module '*.wasm' {
  /** One character a byte. */
  const bytes: string;
  export default bytes;
}

declare module '*.css' {
  const text: string;
  export default text;
}

declare module '*.svg' {
  const text: string;
  export default text;
}
