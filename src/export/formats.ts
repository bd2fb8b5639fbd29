/** The one list of export formats. The command and the studio's downloads derive from it, and a test holds the docs to it. */
import type { TreeOptions } from '../describe/outline.js';
import type { Model } from '../model/model.js';
import { toJavaScript } from './javascript/javascript.js';
import { jsonText } from './json.js';
import { toOnnx } from './onnx/onnx.js';
import { EXPORT_OPTION_NAMES } from './options.js';
import { DISPLAY_OPTION_NAMES } from './pictures/display.js';
import { toDot } from './pictures/dot.js';
import { toSvg } from './pictures/svg.js';
import { toRules } from './rules.js';
import { DIALECTS } from './sql/dialect.js';
import { SQL_OPTION_NAMES, type SqlOptions, toSql } from './sql/sql.js';
import { toText } from './text.js';
import { toTypes } from './typescript.js';

export type FormatOptions = TreeOptions & SqlOptions;

/** A file that can be offered with no questions asked. */
export interface Download {
  /** Follows the model's name and a period. No two downloads share one. */
  readonly ending: string;
  readonly title: string;
  readonly about: string;
  readonly options?: FormatOptions;
}

export interface ExportFormat {
  /** The value of `--format`. */
  readonly name: string;
  /** It keeps the model for copse, runs it without copse, or shows one of its trees. */
  readonly purpose: 'keep' | 'run' | 'show';
  /** An output file with one of these implies the format. */
  readonly extensions: readonly string[];
  readonly optionNames: readonly string[];
  readonly isBinary?: boolean;
  readonly downloads: readonly Download[];
  write(model: Model, options?: FormatOptions): string | Uint8Array<ArrayBuffer>;
}

export const EXPORT_FORMATS: readonly ExportFormat[] = [
  {
    name: 'text',
    purpose: 'show',
    extensions: ['.txt'],
    optionNames: DISPLAY_OPTION_NAMES,
    downloads: [{ ending: 'tree.txt', title: 'Text', about: 'An indented outline' }],
    write: toText,
  },
  {
    name: 'rules',
    purpose: 'show',
    extensions: [],
    optionNames: DISPLAY_OPTION_NAMES,
    downloads: [{ ending: 'rules.txt', title: 'Rules', about: 'If-then, one for each leaf' }],
    write: toRules,
  },
  {
    name: 'svg',
    purpose: 'show',
    extensions: ['.svg'],
    optionNames: DISPLAY_OPTION_NAMES,
    downloads: [{ ending: 'svg', title: 'Picture', about: 'An SVG drawing' }],
    write: toSvg,
  },
  {
    name: 'dot',
    purpose: 'show',
    extensions: ['.dot', '.gv'],
    optionNames: DISPLAY_OPTION_NAMES,
    downloads: [{ ending: 'dot', title: 'Graphviz', about: 'A DOT file' }],
    write: toDot,
  },
  {
    name: 'json',
    purpose: 'keep',
    extensions: ['.json'],
    optionNames: [],
    downloads: [{ ending: 'copse.json', title: 'Model as JSON', about: 'The same model, as text' }],
    write: jsonText,
  },
  {
    name: 'js',
    purpose: 'run',
    extensions: ['.js', '.mjs'],
    optionNames: EXPORT_OPTION_NAMES,
    downloads: [{ ending: 'mjs', title: 'JavaScript', about: 'A module with no dependencies' }],
    write: toJavaScript,
  },
  {
    name: 'dts',
    purpose: 'run',
    extensions: ['.ts', '.mts'],
    optionNames: [],
    downloads: [
      { ending: 'd.mts', title: 'TypeScript types', about: 'For the module, or for a loaded model' },
    ],
    write: toTypes,
  },
  {
    name: 'onnx',
    purpose: 'run',
    extensions: ['.onnx'],
    optionNames: EXPORT_OPTION_NAMES,
    isBinary: true,
    downloads: [{ ending: 'onnx', title: 'ONNX', about: 'For ONNX Runtime, in any language' }],
    write: toOnnx,
  },
  {
    name: 'sql',
    purpose: 'run',
    extensions: ['.sql'],
    optionNames: SQL_OPTION_NAMES,
    downloads: DIALECTS.map(({ name, title }) => ({
      ending: `${name}.sql`,
      title,
      about: 'A query over a table named data',
      options: { dialect: name },
    })),
    write: toSql,
  },
];
