import { readdirSync, readFileSync } from 'node:fs';

const PACKAGE_FOLDER = /^(.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+)/;

/** The folders of the packages that a bundle's modules come from. */
export const packagesOf = (moduleIds) =>
  [...new Set(moduleIds.flatMap((id) => PACKAGE_FOLDER.exec(id)?.[1] ?? []))].sort();

export function licenseOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, 'utf8').trim() : ''}`;
}

/** A bundle holds other people's code, so their licences go with it. */
export const licensesPlugin = (fileName) => ({
  name: 'licenses',
  generateBundle(_, files) {
    const modules = Object.values(files).flatMap((file) => file.moduleIds ?? []);
    const source = ['.', ...packagesOf(modules)].map(licenseOf).join(`\n\n${'-'.repeat(72)}\n\n`);
    this.emitFile({ type: 'asset', fileName, source });
  },
});
