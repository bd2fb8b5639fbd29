/** What a reader's result means: each column's name, type and cells, without how it was spelled. */
export function contents(table) {
  const records = table.toRecords();
  return table.columns.map(({ name, type }) => ({
    name,
    type,
    cells: records.map((record) => record[name]),
  }));
}

/** The `schema` that a model trained on this table would give. The target is the last column. */
export function schemaOf(table) {
  const features = table.contents.map(({ name, type, categories, spelling }) => ({
    name,
    type,
    categories,
    spelling,
  }));
  return { features: features.slice(0, -1), targetFeature: features.at(-1) };
}
