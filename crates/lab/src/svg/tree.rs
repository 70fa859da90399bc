//! A recorded search as a picture: the root on the left, and a row for each leaf, in the order searched.

use std::fmt::{self, Display, Formatter};

use riverrook_engine::WhiteScore;
use riverrook_rules::Color;

use super::{INK, MUTED, PAPER, begin, escaped, grouped};
use crate::{Bound, Reason, Tree, TreeNode};

const LEFT: f64 = 20.0;
const ROW: f64 = 22.0;
const COLUMN: f64 = 170.0;
const BOX_WIDTH: f64 = 136.0;
const BOX_HEIGHT: f64 = 18.0;
/// Room for the remark beside a node of the last column.
const REMARK_WIDTH: f64 = 150.0;
const LEAST_WIDTH: f64 = 760.0;
const EDGE: &str = "#b9b2aa";
const BLACK_BOX: &str = "#3b3632";
const BEST: &str = "#00875a";
const CUT: &str = "#c4372b";

/// Draws every node that `tree` has kept, and says so if that is not all of them.
pub fn tree(title: &str, tree: &Tree) -> String {
    let mut captions = vec![summary(tree)];
    captions
        .push("Light nodes maximise and dark ones minimise. Values are centipawns, and the best line is green.".into());
    captions.extend(tree.cut_notice());
    captions.extend((!tree.finished).then(|| "The search was stopped before its end.".into()));
    let mut children = vec![Vec::new(); tree.nodes.len()];
    for (id, node) in tree.nodes.iter().enumerate() {
        node.parent.into_iter().for_each(|parent| children[parent].push(id));
    }
    let mut drawing =
        Drawing { title, tree, children, places: vec![Place::default(); tree.nodes.len()], bottom: 0.0, captions };
    drawing.lay_out();
    drawing.to_string()
}

fn summary(tree: &Tree) -> String {
    let run = &tree.run;
    let [nodes, leaves, cutoffs] = [Some(run.nodes), run.leaves, run.cutoffs].map(|count| grouped(count.unwrap_or(0)));
    format!("{}, {}, depth {}: {nodes} nodes, {leaves} leaves, {cutoffs} cut-offs", run.algorithm, run.eval, run.depth)
}

impl Tree {
    /// A sentence on what is left out, if anything is.
    pub fn cut_notice(&self) -> Option<String> {
        let [all, most, kept] = [self.run.nodes, self.max_nodes as u64, self.nodes.len() as u64].map(grouped);
        self.shown_plies.map(|plies| {
            format!(
                "The tree has {all} nodes and the limit is {most}, so it is cut below ply {plies}: {kept} are drawn."
            )
        })
    }
}

#[derive(Clone, Copy, Default)]
struct Place {
    y: f64,
    /// The row of the moves that a cut-off skipped.
    skipped_y: Option<f64>,
    is_best: bool,
    arrival: Option<Reason>,
}

struct Drawing<'a> {
    title: &'a str,
    tree: &'a Tree,
    captions: Vec<String>,
    children: Vec<Vec<usize>>,
    places: Vec<Place>,
    /// The first free row.
    bottom: f64,
}

impl Drawing<'_> {
    fn lay_out(&mut self) {
        self.bottom = caption_y(self.captions.len()) + ROW / 2.0;
        for root in (0..self.tree.nodes.len()).filter(|&id| self.tree.nodes[id].parent.is_none()) {
            self.place(root, true);
            self.bottom += ROW;
        }
        for step in &self.tree.steps {
            self.places[step.node].arrival.get_or_insert(step.reason);
        }
    }

    /// A node stands level with its first child, so that the picture reads from the top like an outline.
    fn place(&mut self, id: usize, is_best: bool) {
        let (node, y) = (&self.tree.nodes[id], self.bottom);
        for child in self.children[id].clone() {
            self.place(child, is_best && node.best == Some(child));
        }
        let skipped_y = (!node.skipped.is_empty()).then_some(self.bottom);
        if self.children[id].is_empty() || skipped_y.is_some() {
            self.bottom += ROW;
        }
        self.places[id] = Place { y, skipped_y, is_best, arrival: None };
    }

    fn edges(&self, f: &mut Formatter<'_>, best: bool) -> fmt::Result {
        let (color, width) = if best { (BEST, 2.5) } else { (EDGE, 1.0) };
        write!(f, r#"<path fill="none" stroke="{color}" stroke-width="{width}" d=""#)?;
        for (node, place) in self.tree.nodes.iter().zip(&self.places).filter(|(_, place)| place.is_best == best) {
            if let Some(parent) = node.parent {
                f.write_str(&elbow(node.ply - 1, self.places[parent].y, place.y))?;
            }
        }
        writeln!(f, r#""/>"#)
    }

    fn node(&self, f: &mut Formatter<'_>, node: &TreeNode, place: Place) -> fmt::Result {
        let (x, y) = (column_x(node.ply), place.y);
        let (fill, ink) = if node.turn == Color::White { (PAPER, INK) } else { (BLACK_BOX, PAPER) };
        let (stroke, top) = (if place.is_best { BEST } else { MUTED }, -BOX_HEIGHT / 2.0);
        let name = node.text.clone().unwrap_or_else(|| format!("depth {}", node.depth));
        write!(f, r#"<g class="node" transform="translate({x} {y})" fill="{ink}">"#)?;
        write!(
            f,
            r#"<rect y="{top}" width="{BOX_WIDTH}" height="{BOX_HEIGHT}" rx="4" fill="{fill}" stroke="{stroke}"/>"#
        )?;
        write!(f, r#"<text x="6" y="4">{}</text>"#, escaped(&name))?;
        write!(f, r#"<text x="{}" y="4" text-anchor="end">{}</text>"#, BOX_WIDTH - 6.0, value(node))?;
        if let Some(remark) = remark(node, place.arrival) {
            write!(f, r#"<text x="{}" y="4" fill="{MUTED}">{remark}</text>"#, BOX_WIDTH + 8.0)?;
        }
        writeln!(f, "</g>")?;
        let Some(skipped_y) = place.skipped_y else { return Ok(()) };
        let (x, moves) = (column_x(node.ply + 1) + 4.0, node.skipped.len());
        let text = format!("{moves} {} cut off", if moves == 1 { "move" } else { "moves" });
        writeln!(f, r#"<text class="cut" x="{x}" y="{skipped_y}" dy="4" fill="{CUT}">{text}</text>"#)
    }
}

impl Display for Drawing<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let deepest = self.tree.nodes.iter().map(|node| node.ply).max().unwrap_or(0);
        begin(f, LEAST_WIDTH.max(column_x(deepest) + BOX_WIDTH + REMARK_WIDTH), self.bottom, self.title)?;
        for (index, caption) in self.captions.iter().enumerate() {
            writeln!(f, r#"<text x="{LEFT}" y="{}" fill="{MUTED}">{}</text>"#, caption_y(index), escaped(caption))?;
        }
        let nodes = || self.tree.nodes.iter().zip(self.places.iter().copied());
        let cuts = nodes().filter_map(|(node, place)| Some(elbow(node.ply, place.y, place.skipped_y?)));
        writeln!(f, r#"<path fill="none" stroke="{CUT}" stroke-dasharray="3 3" d="{}"/>"#, String::from_iter(cuts))?;
        self.edges(f, false)?;
        self.edges(f, true)?;
        nodes().try_for_each(|(node, place)| self.node(f, node, place))?;
        writeln!(f, "</svg>")
    }
}

fn caption_y(index: usize) -> f64 {
    50.0 + 18.0 * index as f64
}

fn column_x(ply: u32) -> f64 {
    LEFT + COLUMN * f64::from(ply)
}

/// The path from a node of this ply to a row of the next column.
fn elbow(ply: u32, from_y: f64, to_y: f64) -> String {
    let half_gap = (COLUMN - BOX_WIDTH) / 2.0;
    format!("M{} {from_y}h{half_gap}V{to_y}h{half_gap}", column_x(ply) + BOX_WIDTH)
}

fn value(node: &TreeNode) -> String {
    let bound = match node.bound {
        Bound::Exact => "",
        Bound::Lower => "≥ ",
        Bound::Upper => "≤ ",
    };
    match node.value {
        None => "?".into(),
        Some(WhiteScore::Cp { cp }) => format!("{bound}{cp}"),
        Some(mate) => format!("{bound}{mate}"),
    }
}

fn remark(node: &TreeNode, arrival: Option<Reason>) -> Option<String> {
    Some(match arrival? {
        Reason::Checkmate => "checkmate".into(),
        Reason::Stalemate => "stalemate".into(),
        Reason::Table => "from the table".into(),
        Reason::StandPatCutOff => "stands pat".into(),
        Reason::Folded => format!("{} nodes", grouped(node.nodes)),
        _ => return None,
    })
}
