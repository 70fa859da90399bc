use std::sync::mpsc;
use std::thread;

use riverrook_arena::{Effort, LiveGame, PlayerSpec, Turn};
use riverrook_engine::Signals;
use riverrook_rules::{Chess, Game, History, Notate, Xiangqi};

use crate::history;

/// Lets `spec` think without a limit, and stops it from another thread at its first report.
fn check_stopping(spec: &PlayerSpec) {
    let mut player = spec.start::<Chess>().unwrap();
    let signals = Signals::default();
    let (reported, reports) = mpsc::channel();
    let reply = thread::scope(|scope| {
        let thinker = scope
            .spawn(|| player.think(&Turn::untimed(History::default()), &signals, &mut move |_| _ = reported.send(())));
        reports.recv().unwrap();
        signals.stop();
        thinker.join().unwrap().unwrap()
    });
    assert!(Chess::start().is_legal(reply.mv));
    assert_eq!(reply.thought.pv.first(), Some(&reply.mv));

    let mut game = LiveGame::new(History::default(), [None; 2]);
    assert_eq!(game.ask(player.as_mut(), &signals, &mut |_| {}), None);
    assert_eq!((game.history().moves().len(), game.ending()), (0, None));
}

#[test]
fn the_built_in_engine_can_be_stopped() {
    check_stopping(&PlayerSpec::engine(Effort::default()));
}

#[cfg(unix)]
#[test]
fn an_outside_engine_can_be_stopped() {
    let script = "while read line; do case $line in
        uci) echo uciok;;
        isready) echo readyok;;
        'go infinite') echo info depth 1 score cp 20 pv e2e4 e7e5;;
        go*) echo bestmove e8f7;;
        stop) echo bestmove e2e4;;
    esac; done";
    check_stopping(&format!("command=sh,arg=-c,arg={script}").parse().unwrap());
}

#[cfg(unix)]
#[test]
fn the_answer_to_a_stop_that_came_too_late_is_not_taken_for_the_next_move() {
    let script = "while read word rest; do case $word in
        ucci) echo ucciok;;
        isready) echo readyok;;
        go) echo info depth 2 score 5; echo bestmove d9e8;;
        stop) echo nobestmove;;
    esac; done";
    let spec: PlayerSpec = format!("command=sh,arg=-c,arg={script},protocol=ucci,depth=1").parse().unwrap();
    let mut player = spec.start::<Xiangqi>().unwrap();
    let turn = Turn::untimed(history("", "h2e2"));
    for _ in 0..3 {
        let reply = player.think(&turn, &Signals::default(), &mut |_| {}).unwrap();
        assert_eq!(Ok(reply.mv), turn.history.position().read_move("d9e8"));
    }
}
