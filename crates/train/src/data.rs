//! The data file: a header, then whole games, each in a frame with a checksum. `docs/training.md` gives the layout.
//!
//! A game is appended with one write, so a kill leaves at most one unfinished frame, at the end.

use std::fs::{File, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use riverrook_engine::Value;
pub use riverrook_kernels::play::End;
use riverrook_rules::{Color, Game, GameKind, Move};

use crate::Error;

const MAGIC: &[u8; 4] = b"RRTD";
/// A file has the first version until it holds a game that was broken off, which only the second can.
const FIRST_VERSION: u8 = 1;
const VERSION: u8 = 2;
/// By the byte that stands for them.
const ENDS: [End; 4] = [End::Won(Color::Black), End::Drawn, End::Won(Color::White), End::BrokenOff];
const HEADER_BYTES: usize = MAGIC.len() + 2;
/// The length, and the length inverted: without that, a damaged length would pass for a file cut short.
const FRAME_HEAD_BYTES: usize = 4;
const CHECKSUM_BYTES: usize = 4;

/// One self-play game from the usual start position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// With the generator's seed, this chose the opening.
    pub number: u64,
    pub end: End,
    /// The moves that have no score, at most 255.
    pub opening: Vec<Move>,
    /// The searched moves, each with its score for the side that played it.
    pub moves: Vec<(Move, Value)>,
}

impl Record {
    /// The most searched moves that fit a frame.
    pub const MOST_MOVES: usize = 16_000;

    /// 0, 0.5 or 1, unless the game was broken off.
    pub(crate) fn result_for(&self, side: Color) -> Option<f32> {
        match self.end {
            End::Won(winner) => Some(f32::from(winner == side)),
            End::Drawn => Some(0.5),
            End::BrokenOff => None,
        }
    }

    /// Shows `visit` each searched position, with its move and score. Gives `None` if a move is illegal.
    pub(crate) fn replay<G: Game>(&self, mut visit: impl FnMut(&G, Move, Value)) -> Option<()> {
        let mut position = G::start();
        for &mv in &self.opening {
            position.play(mv).ok()?;
        }
        for &(mv, score) in &self.moves {
            position.is_legal(mv).then(|| visit(&position, mv, score))?;
            position.play_unchecked(mv);
        }
        Some(())
    }

    /// The game as a file holds it, without the frame around it.
    pub fn to_body(&self) -> Vec<u8> {
        let mut body = self.number.to_le_bytes().to_vec();
        let end = ENDS.iter().position(|&end| end == self.end).expect("every end is listed");
        body.extend([end as u8, self.opening.len() as u8]);
        body.extend(self.opening.iter().flat_map(|mv| mv.to_bits().to_le_bytes()));
        body.extend(
            self.moves.iter().flat_map(|(mv, score)| [mv.to_bits(), score.0 as u16]).flat_map(u16::to_le_bytes),
        );
        body
    }

    fn to_frame(&self) -> Vec<u8> {
        let body = self.to_body();
        let length = u16::try_from(body.len()).expect("a game has at most MOST_MOVES moves");
        [&length.to_le_bytes()[..], &(!length).to_le_bytes(), &body, &crc32fast::hash(&body).to_le_bytes()].concat()
    }

    pub fn from_body(body: &[u8]) -> Option<Self> {
        let (&number, rest) = body.split_first_chunk()?;
        let (&[end, opening_plies], rest) = rest.split_first_chunk()?;
        let (opening, moves) = rest.split_at_checked(2 * usize::from(opening_plies))?;
        let read_move = |bytes| Move::from_bits(u16::from_le_bytes(bytes));
        let read_scored = |&[a, b, c, d]: &[u8; 4]| (read_move([a, b]), Value(i16::from_le_bytes([c, d]).into()));
        Some(Self {
            number: u64::from_le_bytes(number),
            end: *ENDS.get(usize::from(end))?,
            opening: opening.as_chunks().0.iter().copied().map(read_move).collect(),
            moves: moves.as_chunks().0.iter().map(read_scored).collect(),
        })
    }
}

fn header(game: GameKind) -> Vec<u8> {
    [MAGIC.as_slice(), &[FIRST_VERSION, game as u8]].concat()
}

/// Reads the complete games of a file, which may still be growing.
#[derive(Debug)]
pub struct Reader {
    path: PathBuf,
    file: BufReader<File>,
    game: GameKind,
    /// Where the last complete game ends.
    offset: u64,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::new(path, File::open(path).map_err(Error::io(path))?)
    }

    fn new(path: &Path, file: File) -> Result<Self, Error> {
        let (file, offset) = (BufReader::new(file), HEADER_BYTES as u64);
        let mut reader = Self { path: path.into(), file, game: GameKind::default(), offset };
        let header = reader.read(HEADER_BYTES)?.unwrap_or_default();
        reader.game = match header.strip_prefix(MAGIC) {
            Some(&[FIRST_VERSION..=VERSION, game]) => GameKind::ALL.get(usize::from(game)).copied(),
            Some(&[version, _]) if version > VERSION => return Err(Error::Version { path: path.into(), version }),
            _ => None,
        }
        .ok_or_else(|| Error::NotData(path.into()))?;
        Ok(reader)
    }

    pub fn game(&self) -> GameKind {
        self.game
    }

    /// Refuses a file of the other game.
    pub fn expecting(self, wanted: GameKind) -> Result<Self, Error> {
        if self.game == wanted { Ok(self) } else { Err(Error::WrongGame { path: self.path, found: self.game, wanted }) }
    }

    /// The next game, or `None` after the last complete one.
    pub fn next_game(&mut self) -> Result<Option<Record>, Error> {
        let Some(head) = self.read(FRAME_HEAD_BYTES)? else { return Ok(None) };
        let length = u16::from_le_bytes([head[0], head[1]]);
        if head[2..] != (!length).to_le_bytes() {
            // A power cut can leave a file with its new length and zeros for its newest bytes.
            let only_zeros_follow =
                head == [0; FRAME_HEAD_BYTES] && (&mut self.file).bytes().all(|byte| matches!(byte, Ok(0)));
            return if only_zeros_follow { Ok(None) } else { Err(self.damaged()) };
        }
        let Some(rest) = self.read(usize::from(length) + CHECKSUM_BYTES)? else { return Ok(None) };
        let (body, checksum) = rest.split_at(length.into());
        let record = Record::from_body(body).filter(|_| checksum == crc32fast::hash(body).to_le_bytes());
        let record = record.ok_or_else(|| self.damaged())?;
        self.offset += (head.len() + rest.len()) as u64;
        Ok(Some(record))
    }

    /// Where the last game that was read ends.
    pub(crate) fn offset(&self) -> u64 {
        self.offset
    }

    pub(crate) fn damaged(&self) -> Error {
        Error::Damaged { path: self.path.clone(), offset: self.offset }
    }

    /// Exactly `count` bytes, or `None` if the file ends first.
    fn read(&mut self, count: usize) -> Result<Option<Vec<u8>>, Error> {
        let mut bytes = Vec::with_capacity(count);
        (&mut self.file).take(count as u64).read_to_end(&mut bytes).map_err(Error::io(&self.path))?;
        Ok((bytes.len() == count).then_some(bytes))
    }
}

/// What a file holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub games: u64,
    /// The searched positions.
    pub positions: u64,
    pub draws: u64,
    pub broken_off: u64,
    /// One more than the highest [`Record::number`].
    pub next_number: u64,
}

impl Totals {
    fn add(&mut self, record: &Record) {
        self.games += 1;
        self.positions += record.moves.len() as u64;
        self.draws += u64::from(record.end == End::Drawn);
        self.broken_off += u64::from(record.end == End::BrokenOff);
        self.next_number = self.next_number.max(record.number.saturating_add(1));
    }
}

/// Appends games to a file, as its only writer.
#[derive(Debug)]
pub struct Writer {
    path: PathBuf,
    file: File,
    totals: Totals,
    has_raised_version: bool,
}

impl Writer {
    /// Creates the file, or continues it after its last complete game. Any other file is refused untouched.
    pub fn open(path: &Path, game: GameKind) -> Result<Self, Error> {
        let io = Error::io(path);
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path).map_err(&io)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Err(Error::Busy(path.into())),
            // Some network file systems have no locks, which is no reason to refuse them.
            Err(TryLockError::Error(_)) | Ok(()) => {}
        }
        if file.metadata().map_err(&io)?.len() == 0 {
            file.write_all(&header(game)).and_then(|()| file.rewind()).map_err(&io)?;
        }

        let mut reader = Reader::new(path, file)?.expecting(game)?;
        let mut totals = Totals::default();
        while let Some(record) = reader.next_game()? {
            totals.add(&record);
        }
        let mut file = reader.file.into_inner();
        file.set_len(reader.offset).and_then(|()| file.seek(SeekFrom::End(0))).map_err(&io)?;
        Ok(Self { path: path.into(), file, totals, has_raised_version: false })
    }

    pub fn totals(&self) -> Totals {
        self.totals
    }

    pub fn append(&mut self, record: &Record) -> Result<(), Error> {
        if record.end == End::BrokenOff && !self.has_raised_version {
            self.raise_version().map_err(Error::io(&self.path))?;
        }
        self.file.write_all(&record.to_frame()).map_err(Error::io(&self.path))?;
        self.totals.add(record);
        Ok(())
    }

    fn raise_version(&mut self) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(MAGIC.len() as u64))?;
        self.file.write_all(&[VERSION])?;
        self.has_raised_version = true;
        self.file.seek(SeekFrom::End(0)).map(drop)
    }
}
