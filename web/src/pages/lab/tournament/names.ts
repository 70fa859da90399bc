import type { Computer } from '../../../game/players';
import { playerTitle } from '../../../i18n/words';

/** In the reader's language. Those that would be the same are numbered. */
export function namesOf(players: Computer[]): string[] {
  const names = players.map(playerTitle).map(({ name, detail }) => (detail ? `${name} (${detail})` : name));
  return names.map((name, place) => {
    const namesakes = names.flatMap((other, index) => (other === name ? [index] : []));
    return namesakes.length > 1 ? `${name} #${namesakes.indexOf(place) + 1}` : name;
  });
}
