import { gzipSync } from 'node:zlib';
import { tableFromArrays, tableToIPC } from '@uwdata/flechette';
import { strToU8, zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';

/** Its sheet is padded to a size that the unzipping library would hand to a worker of its own. */
function workbook() {
  const relations = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="${relations}"><sheets><sheet name="One" sheetId="1" r:id="r1"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships><Relationship Id="r1" Type="${relations}/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
    'xl/worksheets/sheet1.xml':
      '<worksheet><sheetData><row r="1"><c r="A1" t="inlineStr"><is><t>age</t></is></c></row><row r="2"><c r="A2"><v>31</v></c></row></sheetData></worksheet>',
  };
  parts['xl/worksheets/sheet1.xml'] += ' '.repeat(600_000);
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

const files = {
  'people.xlsx': workbook(),
  'people.parquet': new Uint8Array(
    parquetWriteBuffer({ columnData: [{ name: 'age', data: Array(99).fill(31) }] }),
  ),
  'people.arrow': tableToIPC(tableFromArrays({ age: [31, 45] }), { format: 'file' }),
  'people.json': strToU8('[{ "age": 31 }]'),
  'people.csv.gz': gzipSync('age,city\n31,Oslo\n'),
  'people.windows-1252.csv': Buffer.from('age,city\n31,Zürich\n', 'latin1'),
};

/** One small table for each reader that is loaded on demand, as JSON can carry them. */
export const sampleFiles = Object.fromEntries(
  Object.entries(files).map(([name, bytes]) => [name, [...bytes]]),
);
