import { fileURLToPath } from 'node:url';

export const cliPath = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
export const interviewsPath = fileURLToPath(new URL('../../examples/interviews.csv', import.meta.url));
