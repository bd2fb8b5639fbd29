import { startsWith } from '../../input/bytes.js';
import { ensureSound } from '../../sheet.js';

/*
 * Flechette trusts the lengths in a file's metadata, and one damaged byte there can exhaust the heap.
 * This walks the same FlatBuffers first (Arrow's Message.fbs, Schema.fbs and File.fbs name the fields),
 * through a DataView, which throws at the first position outside them.
 */

const SCHEMA = 1;
const DICTIONARY_BATCH = 2;
const RECORD_BATCH = 3;
const UNION = 14;
const DURATION = 18;
const CONTINUATION = -1;

/** Tables are named by their position, and 0 stands for one that is absent. */
class FlatBuffer {
  readonly view: DataView;
  /** No buffer holds more items than bytes, unless its offsets form a loop. */
  #itemsLeft: number;

  constructor(bytes: Uint8Array, start: number, length: number) {
    ensureSound(start >= 0 && length > 0 && start + length <= bytes.length);
    this.view = new DataView(bytes.buffer, bytes.byteOffset + start, length);
    this.#itemsLeft = length;
  }

  follow(at: number): number {
    return at + this.view.getUint32(at, true);
  }

  field(table: number, index: number): number {
    if (!table) return 0;
    const layout = table - this.view.getInt32(table, true);
    const slot = 4 + 2 * index;
    const offset = slot < this.view.getInt16(layout, true) ? this.view.getInt16(layout + slot, true) : 0;
    return offset && table + offset;
  }

  long(at: number): number {
    return at && Number(this.view.getBigInt64(at, true));
  }

  child(table: number, index: number): number {
    const at = this.field(table, index);
    return at && this.follow(at);
  }

  /** The positions of a vector's items. */
  items(table: number, index: number, itemBytes: number): number[] {
    const vector = this.child(table, index);
    const length = vector && this.view.getUint32(vector, true);
    this.#itemsLeft -= length;
    ensureSound(this.#itemsLeft >= 0 && vector + length * itemBytes <= this.view.byteLength);
    return Array.from({ length }, (_, item) => vector + 4 + item * itemBytes);
  }

  tables(table: number, index: number): number[] {
    return this.items(table, index, 4).map((at) => this.follow(at));
  }
}

const typeOf = (buffer: FlatBuffer, field: number): number =>
  buffer.field(field, 2) && buffer.view.getUint8(buffer.field(field, 2));

function checkSchema(buffer: FlatBuffer, schema: number): void {
  buffer.tables(schema, 2);
  const fields = buffer.tables(schema, 1);
  for (const field of fields) {
    if (typeOf(buffer, field) === UNION) buffer.items(buffer.child(field, 3), 1, 4);
    buffer.tables(field, 6);
    for (const child of buffer.tables(field, 5)) fields.push(child);
  }
}

function checkRecordBatch(buffer: FlatBuffer, batch: number): void {
  const [firstNode] = buffer.items(batch, 1, 16);
  ensureSound(!firstNode || buffer.long(firstNode) === buffer.long(buffer.field(batch, 0)));
  const bufferCount = buffer.items(batch, 2, 16).length;
  ensureSound(buffer.items(batch, 4, 8).every((variadicCount) => buffer.long(variadicCount) <= bufferCount));
}

/** Returns where the next message starts, or the end of the bytes after the last. */
function checkMessage(bytes: Uint8Array, start: number): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const lengthAt = view.getInt32(start, true) === CONTINUATION ? start + 4 : start;
  const length = view.getInt32(lengthAt, true);
  if (length === 0) return bytes.length;
  const buffer = new FlatBuffer(bytes, lengthAt + 4, length);
  const message = buffer.follow(0);
  const kind = buffer.view.getUint8(buffer.field(message, 1));
  const header = buffer.child(message, 2);
  ensureSound(header > 0);
  if (kind === SCHEMA) checkSchema(buffer, header);
  else if (kind === RECORD_BATCH) checkRecordBatch(buffer, header);
  else if (kind === DICTIONARY_BATCH) checkRecordBatch(buffer, buffer.child(header, 1));
  buffer.tables(message, 4);
  const bodyLength = buffer.long(buffer.field(message, 3));
  ensureSound(bodyLength >= 0);
  return lengthAt + 4 + length + bodyLength;
}

export function checkArrowMetadata(bytes: Uint8Array): void {
  if (!startsWith(bytes, 'ARROW1')) {
    for (let start = 0; start < bytes.length; ) start = checkMessage(bytes, start);
    return;
  }
  const lengthAt = bytes.length - 'ARROW1'.length - 4;
  const length = new FlatBuffer(bytes, lengthAt, 4).view.getInt32(0, true);
  const buffer = new FlatBuffer(bytes, lengthAt - length, length);
  const footer = buffer.follow(0);
  checkSchema(buffer, buffer.child(footer, 1));
  buffer.tables(footer, 4);
  for (const block of [...buffer.items(footer, 2, 24), ...buffer.items(footer, 3, 24)]) {
    checkMessage(bytes, buffer.long(block));
  }
}

/** From a message that holds a schema: the unit of each column of durations, by its name. */
export function durationUnits(message: Uint8Array): Map<string, number> {
  const start = startsWith(message, '\xff\xff\xff\xff') ? 8 : 4;
  const buffer = new FlatBuffer(message, start, message.length - start);
  const units = new Map<string, number>();
  for (const field of buffer.tables(buffer.child(buffer.follow(0), 2), 1)) {
    if (typeOf(buffer, field) !== DURATION) continue;
    const name = Uint8Array.from(buffer.items(field, 0, 1), (at) => buffer.view.getUint8(at));
    const unit = buffer.field(buffer.child(field, 3), 0);
    // The default is milliseconds.
    units.set(new TextDecoder().decode(name), unit ? buffer.view.getInt16(unit, true) : 1);
  }
  return units;
}
