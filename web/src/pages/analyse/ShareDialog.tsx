import { Download, ExternalLink } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { RecordFormat, Side } from '../../api/generated';
import { api } from '../../api/http';
import { pageUrl, positionParams } from '../../app/router';
import { GAMES } from '../../game/games';
import { NULL_MOVE } from '../../game/squares';
import { recordOfTree, type Tree, type TreeNode } from '../../game/tree';
import { t } from '../../i18n';
import { Button } from '../../ui/Button';
import { CopyButton } from '../../ui/CopyButton';
import { Dialog } from '../../ui/Dialog';
import { TextField } from '../../ui/fields';
import { saveFile } from '../../ui/files';
import { useLoaded } from '../../ui/hooks';
import { InlineError } from '../../ui/Problem';
import { asPng, boardPicture, lichessLink } from './sharing';
import { addressOf } from './study';

interface Props {
  tree: Tree;
  node: TreeNode;
  orientation: Side;
  onClose: () => void;
}

const FORMATS: Record<RecordFormat, { name: string; extension: string }> = {
  pgn: { name: 'PGN', extension: 'pgn' },
  xqf: { name: 'XQF', extension: 'xqf' },
  dhtmlxq: { name: 'DhtmlXQ', extension: 'ubb' },
};

export function ShareDialog({ tree, node, orientation, onClose }: Props): VNode {
  const { game, chess960 } = tree;
  const { formats, isOnLichess } = GAMES[game];
  const [error, setError] = useState<unknown>(null);
  const write = (format: RecordFormat): Promise<Blob> => api.writeRecord(recordOfTree(tree), { format });
  const pgn = useLoaded(async () => (await write('pgn')).text(), []);
  const lichess = useLoaded(async () => (isOnLichess ? lichessLink(tree, node) : undefined), []).value;
  const save = (file: Promise<Blob>, name: string): void => void file.then((blob) => saveFile(blob, name), setError);

  // Given the last move, the picture marks it.
  const shown =
    node.parent && node.move !== NULL_MOVE ? { fen: node.parent.fen, moves: [node.move] } : { fen: node.fen };
  const draw = (): Promise<string> =>
    boardPicture({ ...positionParams({ game, chess960, ...shown }), flip: orientation === 'black' });
  const picture = useLoaded(draw, []);

  return (
    <Dialog title={t('analyse.share')} onClose={onClose}>
      <TextField label="FEN" code rows={2} value={node.fen} />
      <div class="button-row">
        <CopyButton label={t('share.copyFen')} content={node.fen} />
        <CopyButton
          label={t('share.copyLink')}
          content={new URL(pageUrl('/analyse', addressOf(tree, node)), location.href).href}
        />
        {lichess && <Button icon={ExternalLink} label={t('share.lichess')} href={lichess} />}
      </div>
      <TextField label="PGN" code rows={5} value={pgn.value ?? ''} />
      <div class="button-row">
        <CopyButton label={t('share.copyPgn')} content={pgn.value ?? ''} />
        {formats.map((format) => (
          <Button
            key={format}
            icon={Download}
            label={FORMATS[format].name}
            onClick={() => save(write(format), `${game}.${FORMATS[format].extension}`)}
          />
        ))}
      </div>
      <div class="share-picture">
        <img src={picture.value} alt={t('share.picture')} />
        <div class="button-row">
          <CopyButton label={t('share.copyPicture')} content={() => draw().then(asPng)} />
          <Button icon={Download} label="PNG" onClick={() => save(draw().then(asPng), `${game}.png`)} />
          <Button icon={Download} label="SVG" disabled={!picture.value} href={picture.value} download={`${game}.svg`} />
        </div>
      </div>
      <InlineError error={error ?? pgn.error ?? picture.error} />
    </Dialog>
  );
}
