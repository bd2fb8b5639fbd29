/** Writes the few messages of onnx.proto that a graph needs. The numbers are that file's field numbers. */
import { ByteWriter } from '../../core/bytes.js';
import { tooLarge } from '../options.js';

export const UINT8 = 2;
export const INT64 = 7;
export const STRING = 8;
export const BOOL = 9;
export const DOUBLE = 11;

const IR_VERSION = 10;
const ML_DOMAIN = 'ai.onnx.ml';
const OPSETS = [
  ['', 21],
  [ML_DOMAIN, 5],
] as const;
/** Protocol Buffers stop at 2 GB, and a writer that doubles its room needs as much again. */
const MOST_BYTES = 2 ** 31 - 1;

/** A whole number from 0 up, text, or bytes such as another message. */
type Field = readonly [field: number, value: number | string | Uint8Array];

function message(fields: Iterable<Field>): Uint8Array {
  const writer = new ByteWriter();
  for (const [field, value] of fields) {
    writer.count((field << 3) | (typeof value === 'number' ? 0 : 2));
    const bytes = typeof value === 'string' ? new TextEncoder().encode(value) : value;
    if (typeof bytes === 'number') writer.count(bytes);
    else {
      checkSize(writer.length + bytes.length);
      writer.count(bytes.length);
      writer.append(bytes);
    }
  }
  return writer.written();
}

export function checkSize(byteCount: number): void {
  if (byteCount > MOST_BYTES) throw tooLarge('ONNX', 'the 2 GB that the format allows');
}

const repeated = (field: number, values: readonly Field[1][]): Field[] =>
  values.map((value) => [field, value]);

function packed(values: readonly number[]): Uint8Array {
  const writer = new ByteWriter();
  for (const value of values) writer.count(value);
  return writer.written();
}

export interface Tensor {
  readonly type: number;
  readonly shape: readonly number[];
  readonly data: ArrayBufferView | readonly string[];
}

export function doubles(values: ArrayLike<number>, shape = [values.length]): Tensor {
  return { type: DOUBLE, shape, data: values instanceof Float64Array ? values : Float64Array.from(values) };
}

export function integers(values: readonly number[], shape = [values.length]): Tensor {
  return { type: INT64, shape, data: BigInt64Array.from(values, BigInt) };
}

function tensor({ type, shape, data }: Tensor, name = ''): Uint8Array {
  const content: Field[] = ArrayBuffer.isView(data)
    ? [[9, new Uint8Array(data.buffer, data.byteOffset, data.byteLength)]]
    : repeated(6, data);
  return message([...repeated(1, shape), [2, type], [8, name], ...content]);
}

export type Attribute = number | number[] | Tensor;

function attribute([name, value]: [string, Attribute]): Uint8Array {
  if (typeof value === 'number')
    return message([
      [1, name],
      [3, value],
      [20, 2],
    ]);
  if (Array.isArray(value))
    return message([
      [1, name],
      [8, packed(value)],
      [20, 7],
    ]);
  return message([
    [1, name],
    [5, tensor(value)],
    [20, 4],
  ]);
}

/** A value with one row for each record, and `width` columns if it has a second dimension. */
function port(name: string, type: number, width?: number): Uint8Array {
  const dimensions = [message([[2, 'rows']]), ...(width === undefined ? [] : [message([[1, width]])])];
  const tensorType = message([
    [1, type],
    [2, message(repeated(1, dimensions))],
  ]);
  return message([
    [1, name],
    [2, message([[1, tensorType]])],
  ]);
}

/** Each method that makes a value returns its name, for later operators to take. */
export class Graph {
  private readonly fields: Field[] = [[2, 'copse']];

  input(name: string, width: number): string {
    this.fields.push([11, port(name, DOUBLE, width)]);
    return name;
  }

  constant(value: Tensor): string {
    const name = `constant_${this.fields.length}`;
    this.fields.push([5, tensor(value, name)]);
    return name;
  }

  apply(
    operator: string,
    inputs: readonly (string | Tensor)[],
    attributes: Record<string, Attribute> = {},
    output?: string,
  ): string {
    const names = inputs.map((input) => (typeof input === 'string' ? input : this.constant(input)));
    const name = output ?? `${operator}_${this.fields.length}`;
    const settings = repeated(5, Object.entries(attributes).map(attribute));
    const domain = operator === 'TreeEnsemble' ? ML_DOMAIN : '';
    this.fields.push([
      1,
      message([...repeated(1, names), [2, name], [3, name], [4, operator], ...settings, [7, domain]]),
    ]);
    return name;
  }

  /** The column at a position, or a matrix of the columns at several. */
  columns(matrix: string, at: number | readonly number[]): string {
    return this.apply('Gather', [matrix, typeof at === 'number' ? integers([at], []) : integers(at)], {
      axis: 1,
    });
  }

  output(name: string, value: string, type: number, width?: number): void {
    this.apply('Identity', [value], {}, name);
    this.fields.push([12, port(name, type, width)]);
  }

  toModel(description: string, metadata: Record<string, string>): Uint8Array<ArrayBuffer> {
    const opsets = OPSETS.map(([domain, version]) =>
      message([
        [1, domain],
        [2, version],
      ]),
    );
    const entries = Object.entries(metadata).map(([key, value]) =>
      message([
        [1, key],
        [2, value],
      ]),
    );
    const graph = message(this.fields);
    return message([
      [1, IR_VERSION],
      [2, 'copse'],
      [6, description],
      ...repeated(8, opsets),
      ...repeated(14, entries),
      [7, graph],
    ]).slice();
  }
}
