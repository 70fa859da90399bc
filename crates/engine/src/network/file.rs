//! The network file. `docs/training.md` gives its layout.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use riverrook_rules::{GameKind, with_game};

use super::{Network, PLANES, Scale, Weights};
use crate::EngineGame;

const MAGIC: &[u8; 4] = b"RRNN";
const VERSION: u8 = 3;
const CHECKSUM_BYTES: usize = 4;
/// More than any sound file holds. It keeps a wrong path from being read without end.
const MOST_BYTES: u64 = 160 << 20;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    #[error("cannot read the network: {0}")]
    Unreadable(io::Error),
    #[error("this is not a Riverrook network")]
    NotANetwork,
    #[error("the network has format version {0}, and this program reads only version {VERSION}")]
    Version(u8),
    #[error("the network is for {found}, not {wanted}")]
    WrongGame { found: GameKind, wanted: GameKind },
    #[error("the network is damaged: {0}")]
    Damaged(&'static str),
}

const WRONG_LENGTH: NetworkError = NetworkError::Damaged("its length does not match its header");

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], NetworkError> {
    let (head, rest) = bytes.split_first_chunk().ok_or(WRONG_LENGTH)?;
    *bytes = rest;
    Ok(*head)
}

fn take_numbers<T, const N: usize>(
    bytes: &mut &[u8],
    count: usize,
    number: impl Fn([u8; N]) -> T,
) -> Result<Vec<T>, NetworkError> {
    let head = bytes.split_off(..count.saturating_mul(N)).ok_or(WRONG_LENGTH)?;
    Ok(head.as_chunks().0.iter().copied().map(number).collect())
}

/// Checks a network file, and tells which game it is for.
pub fn game_of_file(path: impl AsRef<Path>) -> Result<GameKind, NetworkError> {
    let file = read(path.as_ref())?;
    let (game, _) = header(&file)?;
    with_game!(game, G => Network::<G>::from_bytes(&file).map(|_| game))
}

fn read(path: &Path) -> Result<Vec<u8>, NetworkError> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes));
    read.map_err(NetworkError::Unreadable)?;
    Ok(bytes)
}

/// The game that an undamaged file is for, and what follows that, down to the checksum at its end.
fn header(file: &[u8]) -> Result<(GameKind, &[u8]), NetworkError> {
    let mut rest = file.strip_prefix(MAGIC).ok_or(NetworkError::NotANetwork)?;
    let [version, game] = take(&mut rest)?;
    if version != VERSION {
        return Err(NetworkError::Version(version));
    }
    let (checked, checksum) = file.split_last_chunk().ok_or(WRONG_LENGTH)?;
    if crc32fast::hash(checked) != u32::from_le_bytes(*checksum) {
        return Err(NetworkError::Damaged("its checksum is wrong, so it was changed or cut short"));
    }
    let game = GameKind::ALL.get(usize::from(game)).ok_or(NetworkError::Damaged("it names no game"))?;
    Ok((*game, rest))
}

impl<G: EngineGame> Network<G> {
    pub fn load(path: impl AsRef<Path>) -> Result<Self, NetworkError> {
        Self::from_bytes(&read(path.as_ref())?)
    }

    pub fn from_bytes(file: &[u8]) -> Result<Self, NetworkError> {
        let (found, mut rest) = header(file)?;
        if found != G::KIND {
            return Err(NetworkError::WrongGame { found, wanted: G::KIND });
        }

        let bytes = &mut rest;
        let mut size = || take(bytes).map(|size| usize::from(u16::from_le_bytes(size)));
        let (inputs, width, buckets) = (size()?, size()?, size()?);
        let mut units = || take(bytes).map(f32::from_le_bytes);
        let weights = Weights {
            scale: Scale::from_figures([units()?, units()?, units()?, units()?, units()?]),
            hidden: take_numbers(bytes, PLANES * inputs * width, i8::from_le_bytes)?,
            hidden_bias: take_numbers(bytes, width, i16::from_le_bytes)?,
            output: take_numbers(bytes, buckets * 2 * width, i16::from_le_bytes)?,
            output_bias: take_numbers(bytes, buckets, i16::from_le_bytes)?,
            direct: take_numbers(bytes, inputs, i16::from_le_bytes)?,
        };
        if rest.len() == CHECKSUM_BYTES { Self::new(&weights) } else { Err(WRONG_LENGTH) }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Weights { scale, hidden, hidden_bias, output, output_bias, direct } = self.weights();
        let mut bytes = [MAGIC.as_slice(), &[VERSION, G::KIND as u8]].concat();
        let sizes = [direct.len(), hidden_bias.len(), output_bias.len()];
        bytes.extend(sizes.iter().flat_map(|&size| (size as u16).to_le_bytes()));
        bytes.extend(scale.figures().into_iter().flat_map(f32::to_le_bytes));
        bytes.extend(hidden.into_iter().map(i8::cast_unsigned));
        bytes.extend([hidden_bias, output, output_bias, direct].into_iter().flatten().flat_map(i16::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}
