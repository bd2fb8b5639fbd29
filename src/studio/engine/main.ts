/** The studio's worker. It holds the tables and the model, so that no work on them can stall the page. */
import { expose } from 'comlink';
import { setWorkerUrl } from '../../index.js';
import { Workshop } from './workshop.js';

setWorkerUrl(new URL('worker.js', location.href));
expose(new Workshop());
