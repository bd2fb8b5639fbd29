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
