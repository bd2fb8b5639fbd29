import { strToU8, zipSync } from 'fflate';
import { parseTable } from '../../src/index.js';
import { readTable } from '../../src/node.js';

export const inputPath = (name) => new URL(`../fixtures/inputs/${name}`, import.meta.url);

/** A name with an extension is a file among the inputs, and anything else is a file's content. */
export const read = (source, options) =>
  /^[\w-]+\.[a-z]+$/.test(source) ? readTable(inputPath(source), options) : parseTable(source, options);

/** The names, and then each row. */
export const gridOf = (table) => {
  const names = table.columns.map(({ name }) => name);
  return [names, ...table.toRecords().map((record) => names.map((name) => record[name]))];
};

export const zipOf = (files) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, content]) => [
        name,
        typeof content === 'string' ? strToU8(content) : content,
      ]),
    ),
  );

/** Cells are text, numbers or XML; `formats` are the number formats of styles 1, 2 and so on. */
export function workbookOf(rows, { formats = [], after = '', settings = '' } = {}) {
  const cellXml = (cell) => {
    if (typeof cell === 'number') return `<c><v>${cell}</v></c>`;
    return cell.startsWith('<') ? cell : `<c t="inlineStr"><is><t>${cell}</t></is></c>`;
  };
  const codes = formats.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode="${code}"/>`);
  const styles = formats.map((_, at) => `<xf numFmtId="${164 + at}"/>`);
  const sheet = rows.map((row) => `<row>${row.map(cellXml).join('')}</row>`);
  return zipOf({
    'xl/workbook.xml': `<workbook><sheets><sheet name="S" r:id="a"/></sheets>${settings}</workbook>`,
    'xl/_rels/workbook.xml.rels': '<R><Relationship Id="a" Type="x/worksheet" Target="/xl/s.xml"/></R>',
    'xl/styles.xml': `<s><numFmts>${codes.join('')}</numFmts><cellXfs><xf/>${styles.join('')}</cellXfs></s>`,
    'xl/s.xml': `<x:worksheet><x:sheetData>${sheet.join('')}</x:sheetData>${after}</x:worksheet>`,
  });
}
