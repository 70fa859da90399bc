use riverrook_engine::Signals;
use riverrook_lab::{
    Algorithm, BestCase, Evaluation, EvaluationKind, Event, Experiment, Method, Results, Run, csv, svg,
};
use riverrook_rules::{Chess, Game, History, Notation};

fn experiment(methods: &str, first: u32, last: u32) -> Experiment<Chess> {
    Experiment {
        history: History::default(),
        methods: methods.split(',').map(|name| name.parse().unwrap()).collect(),
        evaluations: vec![Evaluation::new(EvaluationKind::Tables)],
        depths: first..=last,
        notation: Notation::San,
        seed: 0,
        max_seconds: None,
    }
}

fn names(runs: &[Run]) -> String {
    Vec::from_iter(runs.iter().map(|run| format!("{} {}", run.algorithm, run.depth))).join(", ")
}

#[test]
fn each_algorithm_gets_the_rows_that_it_has() {
    let experiment = experiment("greedy,minimax,engine,minimax", 2, 3);
    let Results { runs, interrupted, .. } = experiment.run(&Signals::default(), &mut |_| {}).unwrap();
    assert_eq!((names(&runs).as_str(), interrupted), ("greedy 1, minimax 2, minimax 3, engine 2, engine 3", false));
}

#[test]
fn a_stopped_experiment_keeps_its_finished_rows() {
    let signals = Signals::default();
    let experiment = experiment("alphabeta,minimax", 1, 20);
    let Results { runs, interrupted, .. } = experiment
        .run(&signals, &mut |event| match event {
            Event::Running { plan, .. }
                if (plan.algorithm, plan.depth) == (Method::Textbook(Algorithm::Minimax), 2) =>
            {
                signals.stop();
            }
            _ => {}
        })
        .unwrap();
    assert_eq!((names(&runs).as_str(), interrupted), ("alphabeta 1, alphabeta 2, minimax 1", true));
}

#[test]
fn a_depth_that_would_take_too_long_is_not_begun() {
    let mut skipped = Vec::new();
    let experiment = Experiment { max_seconds: Some(60.0), ..experiment("minimax", 12, 14) };
    let results = experiment
        .run(&Signals::default(), &mut |event| match event {
            Event::Skipped(plan) => skipped.push(plan.depth),
            // On a busy machine the searches for the estimate report too, but only a row begins with no nodes.
            Event::Running { nodes: 1.., .. } => {}
            event => panic!("{event:?}"),
        })
        .unwrap();
    assert_eq!((results.runs, results.interrupted, skipped), (Vec::new(), false, vec![12]));
    assert_eq!(results.skipped[0].depth, 12);
}

#[test]
fn the_best_case_is_knuth_and_moores() {
    let leaves = Vec::from_iter(BestCase::of(&Chess::start(), 1..=3).iter().map(|case| case.leaves));
    assert_eq!(leaves, [20.0, 20.0 + 20.0 - 1.0, (8902.0_f64 / 20.0 + 20.0 - 1.0).round()]);
    let mated = Chess::from_fen("R5k1/5ppp/8/8/8/8/8/4K3 b").unwrap();
    assert!(BestCase::of(&mated, 1..=6).iter().all(|case| case.leaves == 1.0));
}

#[test]
fn an_evaluations_name_stays_text() {
    let evaluations = vec![Evaluation::custom("=<b>,\"&", |_| Ok(-5))];
    let experiment = Experiment { evaluations, ..experiment("minimax", 1, 1) };
    let runs = experiment.run(&Signals::default(), &mut |_| {}).unwrap().runs;
    assert!(csv(&runs).contains("\nminimax,\"'=<b>,\"\"&\",1,a2a3,-5,,21,20,1,0,20.0000,"));
    let chart = svg::chart("<i>", &runs, &experiment.best_case());
    assert!(chart.contains("minimax, =&lt;b&gt;,\"&amp;") && !chart.contains("<i>"));
}
