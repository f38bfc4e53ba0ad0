// Turns a console's ELF file into an image's, so that debuggers and programmers see the cart too.
import { Symbols } from "./symbols.ts";

const SYMBOL_BYTES = 16;
const SYMBOL_TABLE = 2;
/** Where the file's header gives the place and the length of each table, and an entry's size. */
const SEGMENTS = { placeAt: 28, countAt: 44, bytes: 32 };
const SECTIONS = { placeAt: 32, countAt: 48, bytes: 40 };
/** Where the fields lie in a segment's header, a section's header and a symbol. */
const Segment = { Offset: 4, LoadAddress: 12, FileBytes: 16, MemoryBytes: 20 };
const Section = { Type: 4, Address: 12, Offset: 16, Bytes: 20 };
const Entry = { Value: 4, Bytes: 8 };

export interface Place {
  address: number;
  size: number;
}

export class ImageElf {
  bytes: Buffer;
  readonly symbols: Symbols;

  constructor(console: Uint8Array) {
    this.bytes = Buffer.from(console);
    this.symbols = new Symbols(console);
  }

  /** Views of what is loaded into flash. firmware.ld leaves no gap between them. */
  get segments(): Buffer[] {
    return this.headers(SEGMENTS).map((header) => {
      const offset = header.readUInt32LE(Segment.Offset);
      return this.bytes.subarray(offset, offset + header.readUInt32LE(Segment.FileBytes));
    });
  }

  /** Gives the last segment, and the one section in it, these contents. */
  setLastSegment(contents: Uint8Array): void {
    const offset = this.bytes.length;
    this.bytes = Buffer.concat([this.bytes, contents]);
    const segment = this.headers(SEGMENTS).at(-1)!;
    const address = segment.readUInt32LE(Segment.LoadAddress);
    const section = this.sectionWith(Section.Address, address);
    segment.writeUInt32LE(offset, Segment.Offset);
    segment.writeUInt32LE(contents.length, Segment.FileBytes);
    segment.writeUInt32LE(contents.length, Segment.MemoryBytes);
    section.writeUInt32LE(offset, Section.Offset);
    section.writeUInt32LE(contents.length, Section.Bytes);
  }

  moveSymbol(name: string, { address, size }: Place): void {
    const table = this.sectionWith(Section.Type, SYMBOL_TABLE).readUInt32LE(Section.Offset);
    const index = this.symbols.all.indexOf(this.symbols.get(name));
    const entry = this.bytes.subarray(table + index * SYMBOL_BYTES);
    entry.writeUInt32LE(address, Entry.Value);
    entry.writeUInt32LE(size, Entry.Bytes);
  }

  private sectionWith(field: number, value: number): Buffer {
    return this.headers(SECTIONS).find((header) => header.readUInt32LE(field) === value)!;
  }

  private headers({ placeAt, countAt, bytes }: typeof SEGMENTS): Buffer[] {
    return Array.from({ length: this.bytes.readUInt16LE(countAt) }, (_, index) =>
      this.bytes.subarray(this.bytes.readUInt32LE(placeAt) + index * bytes),
    );
  }
}
