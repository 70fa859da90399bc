import { readFile } from 'node:fs/promises';
import { expect, test } from './fixtures.ts';

const MARKUP = '<b>Ann & co';
test.use({ serverFlags: { flags: ['--engine', `algorithm=greedy,name=${MARKUP}`] } });

test('a tournament is set up and played, and its games are opened and kept', async ({ page, visitor, onSite }) => {
  // The site has no outside engines, so there one more of the usual players stays in.
  const guest = onSite ? 'Greedy' : MARKUP;
  const ranked = page.getByRole('region', { name: 'Standings' }).getByRole('rowheader');
  const games = page.getByRole('list', { name: 'Games' }).getByRole('button');
  await visitor.goto('/lab?view=tournament&game=xiangqi');
  for (let left = 4; left > (onSite ? 2 : 1); left--)
    await page
      .getByRole('button', { name: /^Remove/ })
      .first()
      .click();
  if (!onSite) {
    await expect(visitor.button('Start tournament')).toBeDisabled();
    await visitor.press('Add the server’s engines');
  }
  await visitor.press('Add a player');
  await page.getByRole('radio', { name: '1', exact: true }).check();
  await visitor.press('Add');
  await page.getByLabel('Games for each pair').press('Home');
  await page.getByLabel('Seed').fill('7');
  await visitor.press('Start tournament');
  await expect(visitor.status).toHaveText('Games played: 6 of 6. Finished. Seed: 7.', { timeout: 30_000 });
  await expect(ranked.filter({ hasText: guest })).toHaveCount(1);
  await visitor.expectAccessible();

  await page.getByRole('button', { name: new RegExp(`^Random \\S+–\\S+ ${guest}`) }).click();
  await expect(games).toHaveCount(2);
  await games.first().click();
  await expect(page).toHaveURL(/analyse(.html)?\?game=xiangqi/);
  await expect(visitor.moves.nth(8)).toBeVisible();
  await expect(page.getByText(guest).first()).toBeVisible();
  await page.goBack();
  await expect(games).toHaveCount(2);
  await page.reload();
  await expect(games).toHaveCount(6);

  const download = page.waitForEvent('download');
  await visitor.press('Download PGN');
  expect((await readFile(await (await download).path(), 'utf8')).match(/^\[Round /gm)).toHaveLength(6);
  await visitor.press('Save in the library');
  await visitor.press('Games in the library: 6');
  await expect(page.getByText('6 games').first()).toBeVisible();
  await expect(page).toHaveURL(/collection/);
});

test('a tournament goes on while one of its games is analysed, and stops', async ({ page, visitor }) => {
  const played = async () => Number(/played: ([\d,]+)/.exec(await visitor.status.innerText())?.[1]?.replace(',', ''));
  await visitor.goto('/lab?view=tournament');
  await page.getByLabel('Games for each pair').press('End');
  await visitor.press('Start tournament');
  await page.getByRole('list', { name: 'Games' }).getByRole('button').first().press('Enter');
  await expect(visitor.moves.nth(8)).toBeVisible();
  await page.goBack();
  const before = await played();
  await expect.poll(played).toBeGreaterThan(before);
  await visitor.press('Stop');
  await expect(visitor.status).toContainText('Stopped.');
});
