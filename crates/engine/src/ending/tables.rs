//! The results of solved materials, two bits a position, in blocks that are inflated when they are first needed.
//!
//! A file is a version byte, and then for each material its eight bytes and its blocks, each after its length in two.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::OnceLock;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;
use riverrook_rules::MoveKind;

use super::Material;
use super::layout::Layout;
use crate::{EngineGame, Proven};

const VERSION: u8 = 1;
/// Few enough to inflate in a tenth of a millisecond, even during a search on the clock.
const BLOCK_POSITIONS: usize = 1 << 17;
const RESULTS: [Proven; 3] = [Proven::Loss, Proven::Draw, Proven::Win];

#[derive(Debug)]
pub struct Tables<G> {
    tables: BTreeMap<Material, Table>,
    game: PhantomData<G>,
}

#[derive(Debug)]
struct Table {
    layout: Layout,
    blocks: Vec<Block>,
}

#[derive(Debug)]
struct Block {
    deflated: Cow<'static, [u8]>,
    inflated: OnceLock<Vec<u8>>,
}

impl<G: EngineGame> Tables<G> {
    pub const EMPTY: Self = Self { tables: BTreeMap::new(), game: PhantomData };

    pub fn from_bytes(file: &'static [u8]) -> Option<Self> {
        let (mut tables, mut rest) = (Self::EMPTY, file.strip_prefix(&[VERSION])?);
        while let Some(material) = rest.split_off(..8) {
            let material = Material(u64::from_le_bytes(material.try_into().ok()?));
            let layout = Layout::new::<G>(material);
            let read_block = |_| {
                let length = u16::from_le_bytes(rest.split_off(..2)?.try_into().ok()?);
                Some(Block { deflated: rest.split_off(..length.into())?.into(), inflated: OnceLock::new() })
            };
            let blocks = (0..layout.len().div_ceil(BLOCK_POSITIONS)).map(read_block).collect::<Option<_>>()?;
            tables.tables.insert(material, Table { layout, blocks });
        }
        Some(tables)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = vec![VERSION];
        for (material, table) in &self.tables {
            file.extend(material.0.to_le_bytes());
            for block in &table.blocks {
                file.extend((block.deflated.len() as u16).to_le_bytes());
                file.extend(block.deflated.iter());
            }
        }
        file
    }

    pub fn materials(&self) -> impl Iterator<Item = Material> {
        self.tables.keys().copied()
    }

    /// The position that has this number, modulo their count, among those of one of the [materials](Self::materials).
    pub fn position(&self, material: Material, number: usize) -> Option<G> {
        let layout = &self.tables.get(&material)?.layout;
        layout.position(number % layout.len())
    }

    pub(super) fn has(&self, material: Material) -> bool {
        self.tables.contains_key(&material)
    }

    pub(super) fn insert(&mut self, material: Material, layout: Layout, results: &[Proven]) {
        let pack = |four: &[Proven]| four.iter().rfold(0, |byte, &result| byte << 2 | result as u8);
        let block = |results: &[Proven]| {
            let packed = Vec::from_iter(results.chunks(4).map(pack));
            Block { deflated: compress_to_vec(&packed, 9).into(), inflated: packed.into() }
        };
        self.tables.insert(material, Table { layout, blocks: results.chunks(BLOCK_POSITIONS).map(block).collect() });
    }

    /// The result with best play, counting toward the move limit from zero.
    pub fn probe(&self, position: &G) -> Option<Proven> {
        if position.is_dead() {
            return Some(Proven::Draw);
        }
        let (material, white) = Material::of(position).tabled();
        let table = self.tables.get(&material)?;
        let index = table.layout.index(position, white);
        let Block { deflated, inflated } = &table.blocks[index / BLOCK_POSITIONS];
        let packed = inflated.get_or_init(|| decompress_to_vec(deflated).expect("the built-in tables are sound"));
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
