function supply(owner: object, name: string, value: unknown): void {
  if (!(name in owner)) Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}

/** What PDF.js uses to read text, and Node gained only after version 20. Nothing that exists is replaced. */
export function supplyForPdfJs(): void {
  const iterators: object = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
  supply(
    globalThis,
    "Iterator",
    Object.assign(function Iterator() {}, { prototype: iterators }),
  );
  for (const name of ["find", "some"] as const) {
    supply(iterators, name, function (this: Iterable<unknown>, test: (item: unknown) => boolean) {
      return [...this][name](test);
    });
  }
  supply(ArrayBuffer.prototype, "transferToFixedLength", function (this: ArrayBuffer, length = this.byteLength) {
    const copy = new Uint8Array(length);
    copy.set(new Uint8Array(this).subarray(0, length));
    return copy.buffer;
  });
}
