import type { ComponentType } from 'preact';
import { ApiError } from '../api/http';
import { loadLanguage } from '../i18n';
import { useLoaded } from '../ui/hooks';
import { Pending } from '../ui/Problem';

/** A component whose code, styles and texts are fetched when it is first shown. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  let View: ComponentType<Props> | undefined;

  async function fetchView(): Promise<void> {
    try {
      const loaded = await load();
      await loadLanguage();
      View = loaded;
    } catch {
      throw new ApiError();
    }
  }

  return function Lazy(props: Props) {
    const { error } = useLoaded(fetchView, []);
    return View ? <View {...props} /> : <Pending error={error} />;
  };
}
