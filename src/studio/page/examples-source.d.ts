/** The text of a file, by its path in the repository: see scripts/build-browser.js. */
declare module 'example:*' {
  const text: string;
  export default text;
}
