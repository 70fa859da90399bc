//! How to word commands for one engine.

use std::fmt::Write;
use std::time::Duration;

use riverrook_rules::notation::coordinate;
use riverrook_rules::{Game, History, Move};

use super::output::BareScore;
use crate::clock::Clock;
use crate::player::Turn;
use crate::spec::{Effort, Protocol};

/// What engines differ in. It is fixed for a whole connection: many xiangqi moves are legal in both numberings.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dialect {
    pub protocol: Protocol,
    pub first_rank: usize,
    /// Plain UCCI counts its clocks in seconds.
    pub whole_seconds: bool,
    pub bare_score: BareScore,
}

impl Dialect {
    pub fn set_option(self, name: &str, value: &str) -> String {
        match self.protocol {
            Protocol::Uci if value.is_empty() => format!("setoption name {name}"),
            Protocol::Uci => format!("setoption name {name} value {value}"),
            Protocol::Ucci => format!("setoption {name} {value}").trim_end().to_owned(),
        }
    }

    /// The whole game, since repetition rulings depend on it.
    pub fn position<G: Game>(self, history: &History<G>) -> String {
        // Coordinates cannot express a pass, and no repetition spans one.
        let first = history.moves().iter().rposition(|mv| mv.is_null()).map_or(0, |pass| pass + 1);
        let (positions, moves) = (&history.positions()[first..], &history.moves()[first..]);
        let mut command = match positions[0].explicit_fen() {
            // Not every UCCI engine knows `startpos`.
            fen if fen == G::START_FEN && self.protocol == Protocol::Uci => "position startpos".to_owned(),
            fen => format!("position fen {fen}"),
        };
        if !moves.is_empty() {
            command += " moves";
        }
        for (position, &mv) in positions.iter().zip(moves) {
            command.extend([" ", &coordinate::write(position, mv, self.first_rank)]);
        }
        command
    }

    pub fn go<G: Game>(self, turn: &Turn<G>, effort: Effort) -> String {
        let mut fields = match self.protocol {
            Protocol::Uci => self.uci_times(turn, effort.movetime),
            // UCCI's `go` takes one kind of limit, and `cutoff` sees to the time.
            Protocol::Ucci if effort.counts() => Vec::new(),
            Protocol::Ucci => self.ucci_times(turn, effort.movetime),
        };
        fields.extend(effort.depth.map(|depth| ("depth", depth.into())));
        fields.extend(effort.nodes.map(|nodes| ("nodes", nodes.into())));
        if fields.is_empty() {
            return if self.protocol == Protocol::Uci { "go infinite" } else { "go depth infinite" }.to_owned();
        }
        fields.iter().fold("go".to_owned(), |mut command, (name, value)| {
            write!(command, " {name} {value}").expect("writing to a string cannot fail");
            command
        })
    }

    /// What follows [`Self::go`] in UCI, and comes before it in UCCI, to have only the `allowed` moves searched.
    pub fn restriction<G: Game>(self, position: &G, allowed: &[Move]) -> Option<String> {
        let others = Vec::from_iter(position.legal_moves().into_iter().filter(|mv| !allowed.contains(mv)));
        let (word, moves) =
            if self.protocol == Protocol::Uci { ("searchmoves", allowed) } else { ("banmoves", others.as_slice()) };
        let moves = Vec::from_iter(moves.iter().map(|&mv| coordinate::write(position, mv, self.first_rank)));
        (!others.is_empty()).then(|| format!("{word} {}", moves.join(" ")))
    }

    /// When to send `stop`, where [`Self::go`] cannot tell the engine how much time it has.
    pub fn cutoff<G>(self, turn: &Turn<G>, effort: Effort) -> Option<Duration> {
        if self.protocol == Protocol::Uci {
            return None;
        }
        let is_told = |clock: &Clock| !effort.counts() && self.units(clock.remaining()) > 0;
        let share = turn.clock.filter(|clock| !is_told(clock)).map(|clock| clock.share());
        effort.movetime.into_iter().chain(share).min()
    }

    fn uci_times<G: Game>(self, turn: &Turn<G>, movetime: Option<Duration>) -> Vec<(&'static str, u128)> {
        let mut fields = Vec::new();
        if let Some(own) = turn.clock {
            // Some engines need both clocks, even against an opponent that has none.
            let other = turn.opponent_clock.unwrap_or(own);
            let (white, black) = turn.history.position().turn().pick((own, other), (other, own));
            fields.extend([("wtime", self.time(white.remaining())), ("btime", self.time(black.remaining()))]);
            fields.extend([("winc", self.increment(white)), ("binc", self.increment(black))]);
            fields.extend(own.moves_to_go().map(|moves| ("movestogo", moves.into())));
        }
        fields.extend(movetime.map(|time| ("movetime", self.time(time))));
        fields
    }

    fn ucci_times<G>(self, turn: &Turn<G>, movetime: Option<Duration>) -> Vec<(&'static str, u128)> {
        if let Some(movetime) = movetime {
            // UCCI has no `movetime`; the nearest thing is a period of one move.
            let time = turn.clock.map_or(movetime, |clock| movetime.min(clock.remaining()));
            return vec![("time", self.time(time)), ("movestogo", 1)];
        }
        let describe = |clock: Clock, [time, increment, moves_to_go]: [&'static str; 3]| {
            let period = clock.moves_to_go().map(|moves| (moves_to_go, moves.into()));
            [(time, self.time(clock.remaining())), period.unwrap_or((increment, self.increment(clock)))]
        };
        let Some(own) = turn.clock else { return Vec::new() };
        let other = turn.opponent_clock.map(|other| describe(other, ["opptime", "oppincrement", "oppmovestogo"]));
        describe(own, ["time", "increment", "movestogo"]).into_iter().chain(other.into_iter().flatten()).collect()
    }

    /// Never 0, which engines take to mean no limit.
    fn time(self, time: Duration) -> u128 {
        self.units(time).max(1)
    }

    fn increment(self, clock: Clock) -> u128 {
        self.units(clock.control().increment)
    }

    fn units(self, time: Duration) -> u128 {
        if self.whole_seconds { time.as_secs().into() } else { time.as_millis() }
    }
}

#[cfg(test)]
mod tests {
    use riverrook_engine::Score;
    use riverrook_rules::{Chess, Move, Xiangqi};

    use super::*;

    const UCI: Dialect =
        Dialect { protocol: Protocol::Uci, first_rank: 1, whole_seconds: false, bare_score: Score::Cp };
    const UCCI: Dialect = Dialect { protocol: Protocol::Ucci, first_rank: 0, whole_seconds: true, ..UCI };

    fn after<G: Game>(text: &str) -> History<G> {
        let mut history = History::new(G::start());
        history.push(history.position().read_move(text).unwrap()).unwrap();
        history
    }

    #[test]
    fn ranks_are_numbered_as_the_engine_numbers_them() {
        let history = after::<Xiangqi>("h2h9");
        assert_eq!(UCI.position(&history), "position startpos moves h3h10");
        assert_eq!(UCCI.position(&history), format!("position fen {} moves h2h9", Xiangqi::START_FEN));
    }

    #[test]
    fn a_game_is_sent_from_its_last_pass() {
        let mut history = after::<Chess>("g1f3");
        history.push(Move::NULL).unwrap();
        assert_eq!(UCI.position(&history), format!("position fen {}", history.position().fen()));
    }

    #[test]
    fn clocks_go_to_the_right_side_in_the_right_unit() {
        let clock = |text: &str| Some(Clock::new(text.parse().unwrap()));
        let untimed = Turn::untimed(after::<Xiangqi>("h2e2"));
        let turn = Turn { clock: clock("60.5+2"), opponent_clock: clock("40/0.3"), ..untimed.clone() };
        let none = Effort::default();
        assert_eq!(UCI.go(&turn, none), "go wtime 300 btime 60500 winc 0 binc 2000");
        assert_eq!(UCCI.go(&turn, none), "go time 60 increment 2 opptime 1 oppmovestogo 40");

        let effort = Effort { depth: Some(7), nodes: None, movetime: Some(Duration::from_secs(3)) };
        assert_eq!(UCI.go(&untimed, effort), "go movetime 3000 depth 7");
        assert_eq!(UCCI.go(&untimed, Effort { depth: None, ..effort }), "go time 3 movestogo 1");
    }

    #[test]
    fn a_time_that_ucci_cannot_express_is_kept_by_stopping_the_engine() {
        let orders = |clock: &str, depth, millis: Option<u64>| {
            let turn = Turn { clock: clock.parse().ok().map(Clock::new), ..Turn::untimed(after::<Xiangqi>("h2e2")) };
            let effort = Effort { depth, nodes: None, movetime: millis.map(Duration::from_millis) };
            assert_eq!(UCI.cutoff(&turn, effort), None);
            (UCCI.go(&turn, effort), UCCI.cutoff(&turn, effort).map(|time| time.as_millis()))
        };
        assert_eq!(orders("60", None, None), ("go time 60 increment 0".into(), None));
        assert_eq!(orders("60", Some(7), None), ("go depth 7".into(), Some(2_000)));
        assert_eq!(orders("", Some(7), Some(300)), ("go depth 7".into(), Some(300)));
        assert_eq!(orders("", None, Some(20)), ("go time 1 movestogo 1".into(), Some(20)));
        assert_eq!(orders("0.6", None, None), ("go time 1 increment 0".into(), Some(20)));
    }
}
