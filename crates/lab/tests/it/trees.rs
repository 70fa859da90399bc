use riverrook_engine::{EngineGame, Signals, WhiteScore};
use riverrook_lab::{
    Algorithm, Bound, Evaluation, EvaluationKind, MAX_TREE_NODES, Reason, Search, ToyTree, Tree, TreeNode, svg,
};
use riverrook_rules::{Chess, Game, Notation, Xiangqi};

use crate::{KIWIPETE, random_position, search};

fn record<G: EngineGame>(search: Search, position: &G, max_nodes: usize) -> Tree {
    let tables = Evaluation::new(EvaluationKind::Tables);
    search.record(position, &tables, &Signals::default(), Notation::Coordinate, max_nodes).unwrap()
}

fn children(tree: &Tree, id: usize) -> impl Iterator<Item = &TreeNode> {
    tree.nodes[id..].iter().filter(move |node| node.parent == Some(id))
}

fn check_trees<G: EngineGame>() {
    let (mut rng, tables) = (fastrand::Rng::with_seed(7), Evaluation::new(EvaluationKind::Tables));
    for algorithm in Algorithm::ALL.repeat(6) {
        let (position, depth) = (random_position::<G>(&mut rng), rng.u32(1..=2 + u32::from(algorithm.deepens())));
        let tree = record(Search::new(algorithm, depth), &position, usize::MAX);
        let counts = search(algorithm, depth, &position, &tables).counts;

        let mut is_leaf = vec![true; tree.nodes.len()];
        tree.nodes.iter().filter_map(|node| node.parent).for_each(|parent| is_leaf[parent] = false);
        let leaves = is_leaf.iter().filter(|&&is_leaf| is_leaf).count();
        let cutoffs = tree.steps.iter().filter(|step| step.reason == Reason::CutOff).count();
        let drawn = [tree.nodes.len(), leaves, cutoffs].map(|count| count as u64);
        assert_eq!(drawn, [counts.nodes, counts.leaves, counts.cutoffs], "{algorithm} {depth} {}", position.fen());
        assert_eq!((tree.run.nodes, tree.run.leaves), (counts.nodes, Some(counts.leaves)));

        for (id, node) in tree.nodes.iter().enumerate().filter(|&(id, node)| !is_leaf[id] && node.depth > 0) {
            let position = G::from_fen(node.fen.as_ref().unwrap()).unwrap();
            let tried = children(&tree, id).flat_map(|child| &child.r#move);
            let texts = tried.chain(node.skipped.iter().map(|label| &label.r#move));
            let listed = Vec::from_iter(texts.map(|text| position.read_move(text).unwrap()));
            assert!(algorithm == Algorithm::Random || listed.len() == position.count_moves());
            assert_eq!(tree.nodes[node.best.unwrap()].value, node.value);
        }
    }
}

#[test]
fn the_tree_shown_is_the_tree_searched() {
    check_trees::<Chess>();
    check_trees::<Xiangqi>();
}

#[test]
fn moves_are_tried_in_alphabetical_order() {
    fn check<G: EngineGame>(fen: &str) {
        let tree = record(Search::new(Algorithm::Minimax, 1), &G::from_fen(fen).unwrap(), MAX_TREE_NODES);
        let moves = Vec::from_iter(children(&tree, 0).map(|child| child.r#move.as_ref().unwrap()));
        assert!(moves.len() > 20 && moves.is_sorted(), "{moves:?}");
    }
    check::<Chess>("1n2k3/P7/8/8/8/8/8/R3K2R w KQ -");
    check::<Xiangqi>(Xiangqi::START_FEN);
}

#[test]
fn a_tree_over_its_limit_keeps_its_top_plies() {
    let position = Chess::from_fen(KIWIPETE).unwrap();
    for algorithm in [Algorithm::AlphaBeta, Algorithm::Quiescence] {
        let whole = record(Search::new(algorithm, 3), &position, usize::MAX);
        assert_eq!(whole.cut_notice(), None);
        for max_nodes in [3, 500, whole.nodes.len() - 1] {
            let cut = record(Search::new(algorithm, 3), &position, max_nodes);
            let top = |tree: &Tree, plies| {
                let nodes = tree.nodes.iter().filter(|node| node.ply <= plies);
                Vec::from_iter(nodes.map(|node| (node.fen.clone(), node.value, node.bound, node.nodes, node.leaves)))
            };
            let plies = cut.shown_plies.unwrap();
            assert_eq!(top(&cut, u32::MAX), top(&whole, plies));
            assert!(cut.nodes.len() <= max_nodes && top(&whole, plies + 1).len() > max_nodes);
            assert!(svg::tree("", &cut).contains(&cut.cut_notice().unwrap()));
        }
    }
}

#[test]
fn a_stopped_search_leaves_its_open_nodes_without_a_value() {
    let tree = record(Search { nodes: Some(100), ..Search::new(Algorithm::AlphaBeta, 4) }, &Chess::start(), 1000);
    assert_eq!((tree.finished, tree.nodes.len(), tree.nodes[0].value), (false, 100, None));
}

#[test]
fn a_full_binary_tree_counts_as_in_the_textbook() {
    let run = ToyTree::new(2, vec![0; 8]).unwrap().record(Algorithm::Minimax).run;
    assert_eq!((run.nodes, run.leaves, run.internal, run.branching), (15, Some(8), Some(7), Some(2.0)));
    assert!(ToyTree::new(3, vec![0; 8]).unwrap_err().contains("[3, 9, 27, 81, 243], not 8"));
}

#[test]
fn with_the_best_move_first_alpha_beta_visits_knuth_and_moores_leaves() {
    for (branching, depth) in [(2_usize, 7_u32), (3, 5), (4, 4), (5, 2)] {
        let tree = ToyTree::new(branching, vec![0; branching.pow(depth)]).unwrap().record(Algorithm::AlphaBeta);
        assert_eq!(tree.run.leaves, Some((branching.pow(depth.div_ceil(2)) + branching.pow(depth / 2) - 1) as u64));
    }
}

#[test]
fn the_steps_tell_a_cut_off() {
    use Reason::*;
    let tree = ToyTree::new(2, vec![3, 5, 2, 9]).unwrap().record(Algorithm::AlphaBeta);
    let cp = |score: Option<WhiteScore>| score.map_or("-".into(), |score| score.to_string().replace("+0.0", ""));
    let steps =
        tree.steps.iter().map(|step| (step.reason, step.node, [step.value, step.alpha, step.beta].map(cp).concat()));
    let expected = [
        (Start, 0, "---"),
        (Enter, 1, "---"),
        (Evaluate, 2, "3--"),
        (First, 1, "3-3"),
        (Evaluate, 3, "5-3"),
        (NoBetter, 1, "3-3"),
        (Done, 1, "3-3"),
        (First, 0, "33-"),
        (Enter, 4, "-3-"),
        (Evaluate, 5, "23-"),
        (First, 4, "232"),
        (CutOff, 4, "232"),
        (NoBetter, 0, "33-"),
        (Done, 0, "33-"),
    ];
    assert_eq!(Vec::from_iter(steps), expected.map(|(reason, node, state)| (reason, node, state.to_owned())));
    assert_eq!((tree.nodes[4].bound, tree.nodes[4].skipped.len()), (Bound::Upper, 1));
}
