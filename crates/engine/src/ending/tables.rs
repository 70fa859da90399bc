//! The results of solved materials, two bits a position, in blocks that are inflated when they are first needed.
//!
//! Each material has a file: a version byte, the blocks, each after its length in two bytes, and a CRC-32 of it all.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::OnceLock;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;
use riverrook_rules::MoveKind;

use super::Material;
use super::layout::Layout;
use crate::{EngineGame, Proven, data};

const VERSION: u8 = 2;
/// Few enough to inflate in a tenth of a millisecond, even during a search on the clock.
const BLOCK_POSITIONS: usize = 1 << 17;
const RESULTS: [Proven; 3] = [Proven::Loss, Proven::Draw, Proven::Win];

#[derive(Debug)]
pub struct Tables<G> {
    tables: BTreeMap<Material, OnceLock<Table>>,
    game: PhantomData<G>,
}

#[derive(Debug)]
struct Table {
    layout: Layout,
    blocks: Vec<Block>,
}

#[derive(Debug)]
struct Block {
    deflated: Vec<u8>,
    inflated: OnceLock<Vec<u8>>,
}

impl Table {
    fn from_bytes(layout: Layout, file: &[u8]) -> Option<Self> {
        let (checked, checksum) = file.split_last_chunk()?;
        let mut rest = checked.strip_prefix(&[VERSION])?;
        let read_block = |_| {
            let length = u16::from_le_bytes(rest.split_off(..2)?.try_into().ok()?);
            Some(Block { deflated: rest.split_off(..length.into())?.into(), inflated: OnceLock::new() })
        };
        let blocks = (0..layout.len().div_ceil(BLOCK_POSITIONS)).map(read_block).collect::<Option<_>>()?;
        (rest.is_empty() && crc32fast::hash(checked) == u32::from_le_bytes(*checksum))
            .then_some(Self { layout, blocks })
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut file = vec![VERSION];
        for block in &self.blocks {
            file.extend((block.deflated.len() as u16).to_le_bytes());
            file.extend(&block.deflated);
        }
        file.extend(crc32fast::hash(&file).to_le_bytes());
        file
    }
}

impl<G: EngineGame> Tables<G> {
    pub const EMPTY: Self = Self { tables: BTreeMap::new(), game: PhantomData };

    /// The tables in [`data`], each to be loaded when a position first needs it.
    pub(crate) fn shipped() -> Self {
        let folder = format!("endings/{}/", G::KIND);
        let materials =
            data::names().filter_map(|name| Material::titled(name.strip_prefix(&folder)?.strip_suffix(".bin")?));
        Self { tables: materials.map(|material| (material, OnceLock::new())).collect(), game: PhantomData }
    }

    /// The name and the bytes of each table's file.
    pub fn files(&self) -> impl Iterator<Item = (String, Vec<u8>)> {
        self.materials().filter_map(|material| Some((Self::file_name(material), self.table(material)?.to_bytes())))
    }

    fn file_name(material: Material) -> String {
        format!("endings/{}/{}.bin", G::KIND, material.title())
    }

    #[inline]
    fn table(&self, material: Material) -> Option<&Table> {
        let slot = self.tables.get(&material)?;
        slot.get().or_else(|| Self::load(material).map(|table| slot.get_or_init(|| table)))
    }

    #[cold]
    fn load(material: Material) -> Option<Table> {
        let parse = |file: &[u8]| Table::from_bytes(Layout::new::<G>(material), file).ok_or("the table is damaged");
        data::load_or_note(&Self::file_name(material), parse)
    }

    pub fn materials(&self) -> impl Iterator<Item = Material> {
        self.tables.keys().copied()
    }

    /// The position that has this number, modulo their count, among those of one of the [materials](Self::materials).
    pub fn position(&self, material: Material, number: usize) -> Option<G> {
        let layout = &self.table(material)?.layout;
        layout.position(number % layout.len())
    }

    pub(super) fn has(&self, material: Material) -> bool {
        self.tables.contains_key(&material)
    }

    pub(super) fn insert(&mut self, material: Material, layout: Layout, results: &[Proven]) {
        let pack = |four: &[Proven]| four.iter().rfold(0, |byte, &result| byte << 2 | result as u8);
        let block = |results: &[Proven]| {
            let packed = Vec::from_iter(results.chunks(4).map(pack));
            Block { deflated: compress_to_vec(&packed, 9), inflated: packed.into() }
        };
        let table = Table { layout, blocks: results.chunks(BLOCK_POSITIONS).map(block).collect() };
        self.tables.insert(material, table.into());
    }

    /// The result with best play, counting toward the move limit from zero.
    pub fn probe(&self, position: &G) -> Option<Proven> {
        if position.is_dead() {
            return Some(Proven::Draw);
        }
        let (material, white) = Material::of(position).tabled();
        let table = self.table(material)?;
        let index = table.layout.index(position, white);
        let Block { deflated, inflated } = &table.blocks[index / BLOCK_POSITIONS];
        let packed = inflated.get_or_init(|| decompress_to_vec(deflated).expect("the checksum was right"));
        let stored = RESULTS[usize::from(packed[index % BLOCK_POSITIONS / 4] >> (2 * (index % 4)) & 3)];
        // Where a capture is best, a table may hold any lesser result: whichever compresses well.
        if stored == Proven::Win { Some(stored) } else { Some(stored.max(self.best_exit(position).ok()?)) }
    }

    /// The best result of a capture or a promotion, or else the material of a table that is missing.
    pub(super) fn best_exit(&self, position: &G) -> Result<Proven, Material> {
        let mut best = Ok(Proven::Loss);
        position.for_each_move(MoveKind::Noisy, |mv| {
            let next = position.after(mv);
            let result = self.probe(&next).ok_or_else(|| Material::of(&next));
            best = best.and_then(|best| Ok(best.max(-result?)));
        });
        best
    }
}
