import type { VNode } from 'preact';
import type { Collection } from '../../api/generated';
import { Select } from '../../ui/fields';
import { ta } from './texts';

interface Props {
  collections: Collection[];
  /** The name of choosing none. */
  none: string;
  value?: number;
  onChange: (id?: number) => void;
}

const NONE = 0;

export function CollectionField({ collections, none, value, onChange }: Props): VNode {
  const paths = new Map(collections.map(({ id, path }) => [id, path]));
  return (
    <Select
      label={ta('record.collection')}
      value={value !== undefined && paths.has(value) ? value : NONE}
      options={[NONE, ...paths.keys()]}
      name={(id) => paths.get(id) ?? none}
      onChange={(id) => onChange(id === NONE ? undefined : id)}
    />
  );
}
