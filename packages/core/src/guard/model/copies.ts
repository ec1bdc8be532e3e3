/**
 * Makes `instanceof` hold for this class across copies of core. A global CLI that finds a driver or `ask` in the
 * user's project meets that project's copy.
 */
export function shareAcrossCopies(type: abstract new (...args: never[]) => object, name: string): void {
  const mark = Symbol.for(`sqlmoat.${name}`);
  Object.defineProperty(type.prototype, mark, { value: true });
  Object.defineProperty(type, Symbol.hasInstance, {
    value(this: typeof type, value: unknown): boolean {
      // Subclasses inherit this method.
      return this === type ? mark in Object(value) : Function.prototype[Symbol.hasInstance].call(this, value);
    },
  });
}
