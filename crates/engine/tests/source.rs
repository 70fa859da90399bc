//! A source is set once for a whole process, so this test has a binary of its own.

use std::fs;
use std::sync::Mutex;

use riverrook_engine::{Engine, Limits, Proven, Signals, data, ending};
use riverrook_rules::{Chess, Game, GameKind, History};

#[derive(Clone, Copy)]
enum Host {
    Offline,
    Garbling,
    Sound,
}

static HOST: Mutex<Host> = Mutex::new(Host::Offline);
static ASKED: Mutex<Vec<String>> = Mutex::new(Vec::new());

fn fetch(name: &str) -> Result<Vec<u8>, String> {
    ASKED.lock().unwrap().push(name.into());
    let mut file = fs::read(name).unwrap();
    match *HOST.lock().unwrap() {
        Host::Offline => return Err("offline".into()),
        Host::Garbling => file[20] ^= 1,
        Host::Sound => {}
    }
    Ok(file)
}

fn set_host(host: Host) {
    *HOST.lock().unwrap() = host;
    ASKED.lock().unwrap().clear();
}

fn search(position: Chess) {
    let limits = Limits { nodes: Some(2000), ..Limits::default() };
    assert!(Engine::new().search(&History::new(position), &limits, &Signals::default(), &mut |_| {}).best().is_some());
}

#[test]
fn files_are_fetched_when_needed_and_a_failure_is_told_and_tried_again() {
    data::set_source(fetch);
    let refusal = || data::require_network(GameKind::Chess).unwrap_err().to_string();
    assert_eq!(refusal(), "cannot load networks/chess.nnue: offline");
    set_host(Host::Garbling);
    assert!(refusal().contains("damaged"));
    set_host(Host::Sound);
    data::require_network(GameKind::Chess).unwrap();
    search(Chess::start());
    assert_eq!(*ASKED.lock().unwrap(), ["networks/chess.nnue"]);

    let rook = Chess::from_fen("8/8/8/3k4/8/8/8/R3K3 w").unwrap();
    for (host, reason) in [(Host::Offline, "offline"), (Host::Garbling, "the table is damaged")] {
        set_host(host);
        search(rook.clone());
        assert_eq!(*ASKED.lock().unwrap(), ["endings/chess/KRvK.bin"]);
        assert_eq!(data::none_missing().unwrap_err().reason, reason);
        assert_eq!(data::take_missing().len(), 1);
    }
    set_host(Host::Sound);
    assert_eq!(ending::probe(&rook), Some(Proven::Win));
    assert_eq!(data::take_missing(), []);
}
