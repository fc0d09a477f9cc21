/** Whether two lists hold the very same things. Scenes share what an edit left alone, so this tells what changed. */
export const sameItems = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((item, i) => item === b[i]);
