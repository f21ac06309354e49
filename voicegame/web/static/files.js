// Reads the site's files from their pieces.

/** Frees an array now. The collector would come after the peak, which is what kills a tab. */
export const discard = (array) => array.buffer.transfer?.(0);

/** Brings on Chromium's collector, which counts these bytes but never touches them. WebKit would. */
export const collect = () => "userAgentData" in (globalThis.navigator ?? {}) && new ArrayBuffer(80_000_000).byteLength;

export class Files {
  /** `site` is site.json, and `piece` gives the Blob that has a hash. */
  constructor(site, piece) {
    this.listed = site.files;
    this.piece = piece;
  }

  under(folder) {
    return Object.keys(this.listed).filter((name) => name.startsWith(folder));
  }

  size(name) {
    return this.listed[name].size;
  }

  async blob(name) {
    return new Blob(await Promise.all(this.listed[name].pieces.map((hash) => this.piece(hash))));
  }

  async read(name) {
    // Chromium holds on to what a Blob gave, even once that has been discarded.
    collect();
    return new Uint8Array(await (await this.blob(name)).arrayBuffer());
  }
}
