declare module 'virtual:data-files' {
  /** By the engine's name for a file, such as `networks/chess.nnue`: its address within the site, and its bytes. */
  const files: Record<string, { path: string; size: number }>;
  export default files;
}
