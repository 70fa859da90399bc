import type { Collection } from '../../api/generated';

/** The collections, by id and by parent. `null` stands for the top of the library. */
export class Tree {
  private readonly byId = new Map<number | null, Collection>();
  private readonly byParent = new Map<number | null, Collection[]>();

  constructor(readonly all: Collection[]) {
    for (const collection of all) {
      this.byId.set(collection.id, collection);
      const siblings = this.byParent.get(collection.parent);
      if (siblings) siblings.push(collection);
      else this.byParent.set(collection.parent, [collection]);
    }
  }

  get(id: number | null): Collection | undefined {
    return this.byId.get(id);
  }

  inside(id: number | null): Collection[] {
    return this.byParent.get(id) ?? [];
  }

  /** From the top down to the collection itself. */
  lineage(id: number | null): Collection[] {
    const collection = this.get(id);
    return collection ? [...this.lineage(collection.parent), collection] : [];
  }

  /** The tree that is left when a collection is lifted out, with all that is inside it. */
  without(id: number): Tree {
    return new Tree(this.all.filter((other) => !this.lineage(other.id).some((above) => above.id === id)));
  }

  /** Those that have the text in their name, whatever its case and accents. */
  named(text: string): Collection[] {
    const wanted = folded(text);
    return this.all.filter(({ name }) => folded(name).includes(wanted));
  }
}

function folded(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\s]/g, '')
    .toLowerCase();
}
