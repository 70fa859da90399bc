/** The report's routes. The server draws the charts, so that the page and the saved file have the same. */

import type { Charts, GameQuery, Players, PuzzleIds, ReportRequest } from '../../api/generated';
import { ask, send, url } from '../../api/http';

export const reports = {
  players: (search: GameQuery): Promise<Players> => ask('GET', url('/api/players', search)),
  charts: (report: ReportRequest): Promise<Charts> => ask('POST', '/api/report/charts', report),
  file: async (report: ReportRequest): Promise<Blob> => (await send('POST', '/api/report/export', report)).blob(),
  behind: async (report: ReportRequest, figure: string): Promise<string> =>
    (await send('POST', '/api/report/figure', { report, figure })).text(),
  puzzles: (report: ReportRequest, figure: string): Promise<PuzzleIds> =>
    ask('POST', '/api/report/puzzles', { report, figure }),
};
