/** The studio's worker. It holds the tables and the models, so that no work on them can stall the page. */
import { expose, proxy } from 'comlink';
import { loadModel, setWorkerUrl } from '../../index.js';
import { isModelFile } from '../../model/format/file.js';
import '../bridge.js';
import { HeldModel } from './held-model.js';
import { TableFile } from './table-file.js';

const MODEL_NAME = /\.copse(\.json)?$/i;
const MODEL_JSON = /^\s*\{\s*"format"\s*:\s*"copse"/;

const engine = {
  async isModel(file: File): Promise<boolean> {
    const head = new Uint8Array(await file.slice(0, 64).arrayBuffer());
    return MODEL_NAME.test(file.name) || isModelFile(head) || MODEL_JSON.test(new TextDecoder().decode(head));
  },
  openModel: async (file: File) => proxy(new HeldModel(loadModel(await file.arrayBuffer()))),
  openTable: async (file: File) => proxy(new TableFile(await file.arrayBuffer())),
};

export type Engine = typeof engine;

setWorkerUrl(new URL('worker.js', location.href));
expose(engine);
