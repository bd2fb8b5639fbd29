/** What Parquet's types mean for a column's cells. */
import type { FileMetaData, SchemaElement, SchemaTree } from 'hyparquet';
import { type Declaration, storedTimes } from '../../../table/infer/column-plan.js';
import { NESTED, Unreadable } from '../../../table/infer/faults.js';
import { decimalCell } from '../../sheet.js';
import { durationUnits } from '../arrow/metadata.js';

const TIME_UNITS = { MILLIS: 1, MICROS: 2, NANOS: 3 };

/** Parquet has no durations. Arrow writes them as integers, and keeps their unit in a schema of its own. */
export function storedDurations({ key_value_metadata: entries }: FileMetaData): Map<string, number> {
  const schema = entries?.find(({ key }) => key === 'ARROW:schema')?.value;
  return schema ? durationUnits(Uint8Array.from(atob(schema), (byte) => byte.charCodeAt(0))) : new Map();
}

const isDecimal = ({ converted_type, logical_type }: SchemaElement): boolean =>
  (logical_type?.type ?? converted_type) === 'DECIMAL';

export function declarationOf(element: SchemaElement, durationUnit: number | undefined): Declaration {
  const { type, converted_type: converted = '', logical_type: logical } = element;
  if (logical?.type === 'TIME') return storedTimes(TIME_UNITS[logical.unit]);
  if (converted.startsWith('TIME_')) return storedTimes(converted === 'TIME_MILLIS' ? 1 : 2);
  if (durationUnit !== undefined && type === 'INT64') return storedTimes(durationUnit);
  if (type === 'INT96' || logical?.type === 'TIMESTAMP' || /^(DATE|TIMESTAMP)/.test(converted))
    return { type: 'date' };
  return { isText: type === 'BYTE_ARRAY' && !isDecimal(element) };
}

export function unreadableCell({ element, children }: SchemaTree): Unreadable | undefined {
  if (children.length > 0 || element.repetition_type === 'REPEATED') return NESTED;
  const type = element.converted_type;
  if (type !== 'INTERVAL' && type !== 'BSON') return undefined;
  return new Unreadable(`copse cannot read Parquet's ${type} type`, 'store the column as numbers or text');
}

/** Two's complement, the highest byte first. */
const integerOf = (bytes: Uint8Array): bigint =>
  BigInt.asIntN(
    8 * bytes.length,
    bytes.reduce((sum, byte) => 256n * sum + BigInt(byte), 0n),
  );

/**
 * Hyparquet would round a long decimal twice, and merge long codes. This gives the element as which to read
 * a column, and the function that makes its decimals exact.
 */
export function decodingOf(element: SchemaElement): [SchemaElement, ((cell: unknown) => unknown)?] {
  if (!isDecimal(element)) return [{ ...element, scale: undefined }];
  const { scale = 0 } = element;
  const exact = (cell: unknown): unknown =>
    decimalCell(cell instanceof Uint8Array ? integerOf(cell) : cell, scale);
  return [{ ...element, scale, converted_type: undefined, logical_type: undefined }, exact];
}
