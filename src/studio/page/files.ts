const LONGEST_TARGET = 40;
/** In milliseconds. Chromium drops every download after the tenth in a second. */
const PAUSE = 110;
let saving = Promise.resolve();

export function save(content: Blob, name: string): void {
  saving = saving.then(() => {
    const href = URL.createObjectURL(content);
    Object.assign(document.createElement('a'), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return new Promise((resolve) => setTimeout(resolve, PAUSE));
  });
}

/** "sales.csv.gz" and the target "Net price" as "sales-Net-price". */
export function stemFor({ name }: File, target: string): string {
  const stem = name.replace(/(?<=.)(\.copse)?\.\w+(\.gz)?$/, '');
  const words =
    [...target]
      .slice(0, LONGEST_TARGET)
      .join('')
      .match(/[\p{L}\p{M}\p{N}_]+/gu) ?? [];
  const ending = words.map((word) => `-${word}`).join('');
  return stem.endsWith(ending) ? stem : stem + ending;
}
