/** Reads and writes a module's memory, whose buffer is replaced whenever it grows. */
export class Memory {
  constructor(
    private readonly memory: WebAssembly.Memory,
    private readonly allocator: { allocate(bytes: number): number; release(address: number): void },
  ) {}

  get buffer(): ArrayBuffer {
    return this.memory.buffer;
  }

  bytes(address: number, count: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.buffer, address, count);
  }

  integers(address: number, count: number): Int32Array {
    return new Int32Array(this.buffer, address, count);
  }

  floats(address: number, count: number): Float32Array {
    return new Float32Array(this.buffer, address, count);
  }

  /** Up to its zero byte, unless it has a `length`. */
  text(address: number, length?: number): string {
    const end = length ?? new Uint8Array(this.buffer, address).indexOf(0);
    return new TextDecoder().decode(this.bytes(address, end));
  }

  /** Copies it in, with a zero after it. The address is for `release`. */
  store(value: string | Uint8Array | ArrayLike<number>): number {
    const bytes =
      typeof value === "string"
        ? new TextEncoder().encode(value)
        : value instanceof Uint8Array
          ? value
          : new Uint8Array(Float32Array.from(value).buffer);
    const address = this.allocator.allocate(bytes.length + 1);
    if (!address) {
      throw new RangeError("Sootlight is out of memory");
    }
    this.bytes(address, bytes.length).set(bytes);
    return address;
  }

  /** Stores each value for the length of a call. Numbers become floats. */
  lend<Result>(values: (string | Uint8Array | ArrayLike<number>)[], call: (...addresses: number[]) => Result): Result {
    const addresses: number[] = [];
    try {
      values.forEach((value) => addresses.push(this.store(value)));
      return call(...addresses);
    } finally {
      addresses.forEach((address) => this.allocator.release(address));
    }
  }
}
