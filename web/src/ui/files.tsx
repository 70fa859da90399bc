/** Getting files and text in and out of the page. */

import { FileUp, FolderUp } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { ApiError } from '../api/http';
import { serverInfo } from '../api/socket';
import { t } from '../i18n';
import { Button } from './Button';
import { isForControl, useDocumentEvent } from './hooks';

/** Refuses a file that the server would refuse, without sending it first. */
export function checkSize(file: Blob): Blob {
  const limit = serverInfo.value?.max_upload ?? Infinity;
  if (file.size > limit) throw new ApiError({ code: 'too-large', error: `> ${limit / 2 ** 20} MiB` });
  return file;
}

export function saveFile(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

interface ButtonProps {
  onFiles: (files: File[]) => void;
  label: string;
  multiple?: boolean;
  /** Asks for a folder, and gives its files at any depth. */
  folder?: boolean;
}

export function FileButton({ label, multiple, folder, onFiles }: ButtonProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button
        icon={folder ? FolderUp : FileUp}
        label={label}
        look={multiple ? 'primary' : 'plain'}
        onClick={() => input.current?.click()}
      />
      <input
        ref={input}
        type="file"
        hidden
        multiple={multiple}
        {...(folder && { webkitdirectory: true })}
        onChange={({ currentTarget }) => {
          onFiles([...(currentTarget.files ?? [])]);
          // Or choosing the same file again would go unnoticed.
          currentTarget.value = '';
        }}
      />
    </>
  );
}

interface DropProps {
  onFiles: (files: Blob[]) => void;
  /** Takes the place of `onFiles` when there is a folder among them. */
  onFolders?: (entries: FileSystemEntry[]) => void;
}

/** Takes files and text that are dropped or pasted anywhere on the page. */
export function DropZone({ onFiles, onFolders }: DropProps): VNode | null {
  const [hovering, setHovering] = useState(false);
  const isText = (event: DragEvent): boolean => !event.dataTransfer?.types.includes('Files');

  function receive(event: Event, data: DataTransfer | null): void {
    const text = data?.getData('text/plain').trim();
    const entries = [...(data?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (onFolders && entries.some((entry) => entry.isDirectory)) onFolders(entries);
    else if (data?.files.length) onFiles([...data.files]);
    else if (text && !isForControl(event)) onFiles([new Blob([text])]);
    else return;
    event.preventDefault();
  }

  useDocumentEvent('paste', (event) => receive(event, event.clipboardData));
  useDocumentEvent('dragover', (event) => {
    if (isText(event) && isForControl(event)) return;
    event.preventDefault();
    setHovering(true);
  });
  useDocumentEvent('dragleave', (event) => setHovering(event.relatedTarget !== null && hovering));
  useDocumentEvent('drop', (event) => {
    setHovering(false);
    receive(event, event.dataTransfer);
  });

  return hovering ? (
    <div class="drop-zone">
      <FileUp aria-hidden="true" />
      {t('common.dropHere')}
    </div>
  ) : null;
}
