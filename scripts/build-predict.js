/** `copse/predict` has a limit on its size in a user's bundle, so it is compressed further than a bundler dares. */
import { mkdir, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { build } from 'rolldown';
import { parseAst } from 'rolldown/parseAst';
import { minify } from 'terser';

/** The library's build writes these, and the entry imports them, so that there is one `CopseError`. */
export const SHARED_WITH_PREDICT = {
  'chunks/errors': 'src/core/errors.ts',
  'chunks/message': 'src/core/message.ts',
};

/**
 * Members that never leave the entry, and so can have short names. None may also be the name of anything in a model,
 * a header, a `Forest`, a `Tree`, an error or a user's data, or of a built-in that the entry calls.
 */
const INNER_MEMBERS = `
  _[a-z]\\w* abstains addCategories addLeaf addSplit addWalk answer answers append at average clear count decide finish follow
  isComplete isPooled leaf names number othersGoRight parents sums takesLeaves vote voters weights width written`;

/** Arrow functions in one declaration take fewer bytes, as do plain members in place of private ones. */
function inShorterSyntax(code) {
  return parseAst(code)
    .body.map(({ type, id, body, start, end }) =>
      type === 'FunctionDeclaration'
        ? `const ${id.name} = ${code.slice(id.end, body.start)} => ${code.slice(body.start, end)};`
        : code.slice(start, end),
    )
    .join('\n')
    .replace(/(?<=this\.|^\t)#/gm, '_');
}

/** `imports` maps the files to leave out to where they are imported from. */
async function bundle(imports, { keepsNames }) {
  const { output } = await build({
    input: 'src/predict.ts',
    platform: 'neutral',
    external: (id) => imports.has(id),
    makeAbsoluteExternalsRelative: false,
    optimization: { inlineConst: true },
    output: { paths: (id) => imports.get(id) },
    write: false,
  });
  const { code } = await minify(inShorterSyntax(output[0].code), {
    module: true,
    ecma: 2022,
    // A function that is inlined gets other names for its parameters than its neighbours, which compresses worse.
    compress: {
      passes: 3,
      lhs_constants: false,
      inline: false,
      reduce_funcs: false,
      pure_getters: true,
      unsafe_arrows: true,
    },
    mangle: {
      module: false,
      toplevel: !keepsNames,
      properties: { builtins: true, regex: new RegExp(`^(${INNER_MEMBERS.trim().split(/\s+/).join('|')})$`) },
    },
  });
  return code;
}

export async function buildPredict() {
  const shared = Object.entries(SHARED_WITH_PREDICT).map(([name, file]) => [resolve(file), `./${name}.js`]);
  await writeFile('dist/predict.js', await bundle(new Map(shared), { keepsNames: true }));
  await mkdir('dist/browser', { recursive: true });
  await writeFile('dist/browser/predict.js', await bundle(new Map(), { keepsNames: false }));
}
