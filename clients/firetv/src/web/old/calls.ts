// Supplies the library calls that the page makes and Chromium 68 lacks. The build puts it ahead of all other code.

function supply(owner: object, name: string, value: (this: never, ...args: never[]) => unknown): void {
  if (!(name in owner)) Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}

function flatten(items: unknown[], depth: number): unknown[] {
  const flat: unknown[] = [];
  items.forEach((item) =>
    Array.isArray(item) && depth > 0 ? flat.push(...flatten(item, depth - 1)) : flat.push(item),
  );
  return flat;
}

function at(this: ArrayLike<unknown>, index: number): unknown {
  return this[index < 0 ? this.length + index : index];
}

supply(Array.prototype, "at", at);
supply(String.prototype, "at", at);
supply(Array.prototype, "flat", function (this: unknown[], depth: number = 1) {
  return flatten(this, depth);
});
supply(Array.prototype, "flatMap", function (this: unknown[], each: () => unknown) {
  return flatten(this.map(each), 1);
});
supply(Object, "fromEntries", (entries: Iterable<[PropertyKey, unknown]>) =>
  Array.from(entries).reduce((object, [key, value]) => Object.assign(object, { [key]: value }), {}),
);
supply(self, "queueMicrotask", (task: () => void) => void Promise.resolve().then(task));
