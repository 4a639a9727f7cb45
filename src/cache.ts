/** What is worked out from one owner when first needed, and goes when the owner does. */
export class Cache<Owner> {
  private readonly owner: Owner;
  private readonly values = new Map<(owner: Owner) => unknown, unknown>();

  constructor(owner: Owner) {
    this.owner = owner;
  }

  /** `make` is the key as well, so it must be a function that is defined once. */
  get<T>(make: (owner: Owner) => T): T {
    return (this.values.get(make) as T | undefined) ?? this.set(make, make(this.owner));
  }

  has(make: (owner: Owner) => unknown): boolean {
    return this.values.has(make);
  }

  set<T>(make: (owner: Owner) => T, value: T): T {
    this.values.set(make, value);
    return value;
  }
}
