export const MODEL_HELP = 'a file that `copse train --output` wrote';
