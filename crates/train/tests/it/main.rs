use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use riverrook_engine::{EngineGame, Network, Value};
use riverrook_gpu::{Games, Gpu};
use riverrook_rules::{Bitboard, Chess, Color, Game, GameKind, History, Move, Role, Square, Xiangqi};
use riverrook_train::cycle::{Cycle, Orders, Recipe};
use riverrook_train::data::{End, Reader, Record, Totals, Writer};
use riverrook_train::fit::{self, Epoch, Job, Method, Progress};
use riverrook_train::generate::{self, generate, generate_on_gpu};

fn quick_games<G: EngineGame>(positions: u64) -> generate::Settings<G> {
    let network = G::built_in_network();
    generate::Settings { network, nodes: 1, middlegames: false, positions: Some(positions), seed: 7, threads: 1 }
}

fn fill<G: EngineGame>(path: &Path, positions: u64) -> Totals {
    generate(path, &quick_games::<G>(positions), &AtomicBool::new(false), |_| {}).unwrap()
}

fn games(path: &Path) -> Vec<Record> {
    let mut reader = Reader::open(path).unwrap();
    std::iter::from_fn(|| reader.next_game().unwrap()).collect()
}

#[test]
fn a_file_cut_anywhere_keeps_its_complete_games_and_resumes_to_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    let totals = fill::<Xiangqi>(&path, 500);
    let (whole, all_games) = (fs::read(&path).unwrap(), games(&path));
    assert_eq!(all_games.len() as u64, totals.games);
    for length in (6..whole.len()).step_by(211).chain([whole.len() - 1]) {
        fs::write(&path, &whole[..length]).unwrap();
        let kept = games(&path);
        assert!(all_games.starts_with(&kept) && (length < whole.len() - 1 || kept.len() == all_games.len() - 1));
        fill::<Xiangqi>(&path, 500);
        assert!(fs::read(&path).unwrap() == whole, "cut at {length}");
    }
    fs::write(&path, [whole, vec![0; 100]].concat()).unwrap();
    assert_eq!(games(&path), all_games);
}

/// Spells the format out, so that a change which would strand users' files fails here.
#[test]
fn a_version_1_file_keeps_its_meaning() {
    let body = [5, 0, 0, 0, 0, 0, 0, 0, 2, 1, 0x0c, 0x0e, 0x34, 0x12, 0xfd, 0xff];
    let file = tempfile::NamedTempFile::new().unwrap();
    let checksum = crc32fast::hash(&body).to_le_bytes();
    fs::write(&file, [b"RRTD\x01\x00\x10\x00\xef\xff".as_slice(), &body, &checksum].concat()).unwrap();
    let mv = |from, to| Move::new(Square::parse::<Chess>(from).unwrap(), Square::parse::<Chess>(to).unwrap());
    let (opening, moves) = (vec![mv("e2", "e4")], vec![(mv("e7", "e5"), Value(-3))]);
    assert_eq!(games(file.path()), [Record { number: 5, end: End::Won(Color::White), opening, moves }]);
}

#[test]
fn middlegames_raise_a_files_version_keep_its_games_and_stay_out_of_the_odds() {
    let folder = tempfile::tempdir().unwrap();
    let [data, network] = ["games", "network"].map(|name| folder.path().join(name));
    fill::<Chess>(&data, 500);
    let (before, whole) = (fs::read(&data).unwrap(), games(&data).len());
    let settings = generate::Settings { middlegames: true, ..quick_games::<Chess>(10_000) };
    generate(&data, &settings, &AtomicBool::new(false), |_| {}).unwrap();
    let after = fs::read(&data).unwrap();
    assert_eq!((before[4], after[4]), (1, 2));
    assert!(after[5..].starts_with(&before[5..]));

    let (broken_off, finished): (Vec<_>, _) = games(&data).into_iter().partition(|game| game.end == End::BrokenOff);
    // One game in eight is whole, within three standard deviations.
    let new_whole = (finished.len() - whole) as f64;
    let expected = (new_whole + broken_off.len() as f64) / 8.0;
    assert!((new_whole - expected).abs() < 3.0 * (expected * 7.0 / 8.0).sqrt(), "{new_whole} for {expected}");
    let mut early_draws = 0;
    for game in &broken_off {
        let mut history = History::<Chess>::default();
        game.opening.iter().chain(game.moves.iter().map(|(mv, _)| mv)).for_each(|&mv| history.push(mv).unwrap());
        let is_lopsided = game.moves.iter().rev().take(4).all(|(_, score)| score.0.abs() >= 900);
        if history.position().occupied().count() != 16 && !is_lopsided {
            let is_level = game.moves.last().unwrap().1.0.abs() < 350;
            assert!(history.outcome().is_some() || is_level, "{:?}", history.position());
            early_draws += usize::from(is_level);
        }
    }
    assert!(early_draws > 0, "a draw before the ending must not count as a finished game");

    fs::write(&network, Chess::built_in_network().to_bytes()).unwrap();
    let refusal = riverrook_train::odds::calibrate::<Chess>(&network, &[data]).unwrap_err().to_string();
    assert!(refusal.starts_with(&format!("{} finished games", finished.len())), "{refusal}");
}

#[test]
fn other_files_are_refused_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    fill::<Chess>(&path, 300);
    let sound = fs::read(&path).unwrap();
    let changed = |at: usize| [&sound[..at], &[sound[at] ^ 0x40], &sound[at + 1..]].concat();
    for (bytes, game, cause) in [
        (b"1. e4 e5".to_vec(), GameKind::Chess, "not Riverrook training data"),
        (sound.clone(), GameKind::Xiangqi, "holds chess games"),
        (changed(4), GameKind::Chess, "version 65"),
        (changed(7), GameKind::Chess, "damaged at byte 6"),
        (changed(30), GameKind::Chess, "damaged at byte 6"),
    ] {
        fs::write(&path, &bytes).unwrap();
        let refusal = Writer::open(&path, game).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
        assert!(fs::read(&path).unwrap() == bytes);
    }
    fs::write(&path, &sound).unwrap();
    let _first = Writer::open(&path, GameKind::Chess).unwrap();
    assert!(Writer::open(&path, GameKind::Chess).unwrap_err().to_string().contains("another program"));
}

/// Fits from `start`, stopping after `stop_after` epochs, and returns the epochs that ran.
fn fit<G: EngineGame>(
    data: &[PathBuf],
    output: &Path,
    start: &Network<G>,
    width: usize,
    rate: f32,
    stop_after: u32,
) -> Vec<Epoch> {
    let settings = &fit::Settings {
        width,
        buckets: 2,
        epochs: 3,
        batch: 128,
        learning_rate: rate,
        weight_decay: 0.1,
        foresight: 0.0,
        seed: 1,
        ..fit::Settings::USUAL
    };
    run(&Job { data, output, start, settings, threads: 2, gpu: None }, stop_after)
}

fn run<G: EngineGame>(job: &Job<G>, stop_after: u32) -> Vec<Epoch> {
    let (stop, mut epochs) = (AtomicBool::new(false), Vec::new());
    job.run(&stop, |progress| {
        if let Progress::Epoch(epoch) = progress {
            stop.store(epoch.number == stop_after, Ordering::Relaxed);
            epochs.push(epoch);
        }
    })
    .unwrap();
    epochs
}

fn fitting_learns_resumes_and_widens<G: EngineGame>() {
    let folder = tempfile::tempdir().unwrap();
    let [data, whole, resumed] = ["games", "whole", "resumed"].map(|name| folder.path().join(name));
    fill::<G>(&data, 20_000);
    let (data, material) = (&[data], &Network::<G>::material());

    // So little data leaves only a few games for validation, too few to show learning on.
    let untrained = fit(data, &whole, material, 32, 0.0, 0)[0].training_loss;
    let epochs = fit(data, &whole, material, 32, 0.003, 0);
    assert!(epochs[2].training_loss < 0.8 * untrained, "{untrained} became {epochs:?}");

    assert_eq!(fit(data, &resumed, material, 32, 0.003, 1), epochs[..1]);
    assert_eq!(fit(data, &resumed, material, 32, 0.003, 0), epochs[1..]);
    assert!(fs::read(&whole).unwrap() == fs::read(&resumed).unwrap());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3, "no checkpoint is left");

    // Quantising, reading back and adding neurons all keep what was learnt.
    let trained = Network::<G>::load(&whole).unwrap();
    let [read, widened] = [32, 96].map(|width| fit(data, &resumed, &trained, width, 0.0, 0)[0].validation_loss);
    assert!(read < 1.15 * epochs[2].validation_loss, "{read} after {epochs:?}");
    assert!((widened / read - 1.0).abs() < 0.001, "{widened} after {read}");

    // The twins of a split neuron go their own ways.
    fit(data, &resumed, &trained, 64, 0.003, 0);
    let hidden = Network::<G>::load(&resumed).unwrap().weights().hidden;
    assert!((0..32).all(|neuron| hidden.chunks(64).any(|row| row[neuron] != row[neuron + 32])));
}

#[test]
fn chess_fit() {
    fitting_learns_resumes_and_widens::<Chess>();
}

#[test]
fn xiangqi_fit() {
    fitting_learns_resumes_and_widens::<Xiangqi>();
}

#[test]
fn refining_learns_more_from_the_same_steps_and_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let [data, first, whole, resumed] = ["games", "first", "whole", "resumed"].map(|name| folder.path().join(name));
    fill::<Chess>(&data, 20_000);
    let data = &[data];
    fit(data, &first, &Network::<Chess>::material(), 32, 0.003, 0);
    let start = &Network::<Chess>::load(&first).unwrap();
    let go_on = |output, method, stop_after| {
        let usual = fit::Settings { width: 32, buckets: 2, batch: 1024, foresight: 0.0, ..fit::Settings::REFINING };
        let settings = &fit::Settings { learning_rate: 0.003, method, ..usual };
        run(&Job { data, output, start, settings, threads: 1, gpu: None }, stop_after)
    };

    let [plain, refined] = [Method::Plain, Method::Refine].map(|method| go_on(&whole, method, 0));
    assert!(refined[2].training_loss < plain[2].training_loss, "{refined:?} against {plain:?}");
    assert_eq!([1, 0].map(|stop_after| go_on(&resumed, Method::Refine, stop_after)).concat(), refined);
    assert!(fs::read(&whole).unwrap() == fs::read(&resumed).unwrap());
}

#[test]
fn results_teach_what_a_piece_is_worth_and_leave_the_units_as_they_were() {
    let folder = tempfile::tempdir().unwrap();
    let [data, output] = ["games", "network"].map(|name| folder.path().join(name));
    fill::<Chess>(&data, 60_000);

    let mut weights = Chess::built_in_network().weights();
    for (weight, piece) in weights.direct.iter_mut().zip(Chess::inputs().pieces()) {
        *weight -= if piece.role() == Role::Rook { piece.color().pick(700, -700) } else { 0 };
    }
    let (data, start) = (&[data], &Network::<Chess>::new(&weights).unwrap());
    let rook_up = Chess::from_fen("r3k3/ppp2ppp/2n5/8/8/2N5/PPP2PPP/R3K2R w - - 0 1").unwrap();
    let score_after = |learning_rate| {
        let (width, buckets) = (weights.hidden_bias.len(), weights.output_bias.len());
        let settings = &fit::Settings { width, buckets, batch: 512, learning_rate, ..fit::Settings::RESULTS };
        run(&Job { data, output: &output, start, settings, threads: 1, gpu: None }, 0);
        Network::<Chess>::load(&output).unwrap().evaluate(&rook_up).0
    };

    assert_eq!(score_after(0.0), start.evaluate(&rook_up).0);
    let learnt = score_after(0.01);
    assert!(learnt > start.evaluate(&rook_up).0 + 100, "{learnt} after {:?}", start.evaluate(&rook_up));
}

/// The GPU rounds its weights and slopes, and takes the samples in another order, so each epoch is one batch here.
fn a_gpu_fits_its_games_as_the_processor_does<G: EngineGame>(gpu: &Gpu, method: Method) {
    let folder = tempfile::tempdir().unwrap();
    let [data, output] = ["games", "network"].map(|name| folder.path().join(name));
    let (network, stop) = (G::built_in_network(), &AtomicBool::new(false));
    // So few games at once would be slow on a real one.
    let mut players = Games::paced(&Gpu::emulated(), &network, Games::<G>::PACE, Some(2)).unwrap();
    for positions in [10_000, 27_000] {
        let settings = quick_games(positions);
        assert!(generate_on_gpu(&mut players, &data, &settings, stop, |_| {}).unwrap().positions >= positions);
    }
    let openings: HashSet<_> = games(&data).into_iter().map(|game| game.opening).collect();
    assert_eq!(openings.len(), games(&data).len());

    let settings = &fit::Settings {
        width: 32,
        buckets: 2,
        epochs: 8,
        batch: 100_000,
        learning_rate: if method == Method::Refine { 0.25 } else { 0.1 },
        weight_decay: 0.1,
        foresight: 0.5,
        result_weight: 0.0,
        method,
        seed: 1,
    };
    let [(usual, usual_marks), (on_gpu, gpu_marks)] = [None, Some(gpu)].map(|gpu| {
        let (data, start) = (std::slice::from_ref(&data), &Network::<G>::material());
        let epochs = run(&Job { data, output: &output, start, settings, threads: 1, gpu }, 0);
        // These weights start from zero, so they show the direction of the steps.
        let marks = Network::<G>::load(&output).unwrap().weights().hidden.split_off(32 * G::inputs().per_plane());
        (epochs, marks)
    });
    let dot = |a: &[i8], b: &[i8]| a.iter().zip(b).map(|(&a, &b)| f64::from(a) * f64::from(b)).sum::<f64>();
    let cosine = dot(&usual_marks, &gpu_marks) / (dot(&usual_marks, &usual_marks) * dot(&gpu_marks, &gpu_marks)).sqrt();
    assert!(cosine > 0.8, "{cosine}");
    assert!(usual[7].training_loss < 0.8 * usual[0].training_loss, "{usual:?}");
    // Whitening magnifies what the GPU rounds away.
    let leeway = if method == Method::Refine { 0.04 } else { 0.02 };
    for (usual, on_gpu) in usual.iter().zip(&on_gpu) {
        let ratios = [on_gpu.training_loss / usual.training_loss, on_gpu.validation_loss / usual.validation_loss];
        assert!(ratios.iter().all(|ratio| (ratio - 1.0).abs() < leeway), "{usual:?} {on_gpu:?} on {}", gpu.name());
    }
}

#[test]
fn gpu_fit() {
    for gpu in [Gpu::emulated()].into_iter().chain(Gpu::open().ok()) {
        println!("on {}", gpu.name());
        a_gpu_fits_its_games_as_the_processor_does::<Chess>(&gpu, Method::Plain);
        a_gpu_fits_its_games_as_the_processor_does::<Xiangqi>(&gpu, Method::Plain);
        a_gpu_fits_its_games_as_the_processor_does::<Xiangqi>(&gpu, Method::Refine);
    }
}

#[test]
fn a_loop_goes_on_from_the_processor_to_a_gpu_and_back_with_new_games_each_round() {
    let (folder, gpu, stop) = (tempfile::tempdir().unwrap(), Gpu::emulated(), &AtomicBool::new(false));
    let recipe = Recipe { positions: 8000, nodes: 1, width: None, test_nodes: 50, test_games: 2 };
    let start = Network::<Chess>::material();
    for (rounds, gpu) in [(1, None), (3, Some(&gpu)), (4, None)] {
        let mut cycle = Cycle::open(folder.path(), &start, 3).unwrap();
        cycle.run::<Chess>(Orders { recipe, rounds: Some(rounds), threads: 1, gpu, stop }, |_| {}).unwrap();
        assert_eq!(cycle.journal().finished(), rounds);
    }
    let mut openings = HashSet::new();
    for round in 1..=4 {
        let played = games(&folder.path().join(format!("{round}.data")));
        assert!(played.iter().map(|game| game.moves.len()).sum::<usize>() >= 8000);
        assert!(played.into_iter().all(|game| openings.insert(game.opening)), "round {round}");
        let fitted = Network::<Chess>::load(folder.path().join(format!("{round}.nnue"))).unwrap();
        assert!(fitted.weights() != start.weights(), "round {round}");
    }
}
