//! Puts facts into a language's phrases.

use std::marker::PhantomData;

use riverrook_engine::EngineGame;
use riverrook_rules::notation::write_moves;
use riverrook_rules::{Color, GameKind, Move, Notation, Role};

use super::{Language, Phrases};
use crate::explain::{Account, Branch, Explanation, Fact, Kind, Need, OnFile, Spot, Story, Upshot};

pub(crate) struct Speaker<G> {
    pub phrases: &'static Phrases,
    pub notation: Notation,
    game: PhantomData<G>,
}

impl<G: EngineGame> Speaker<G> {
    pub fn new(language: Language, notation: Option<Notation>) -> Self {
        let notation = notation.filter(|notation| notation.suits(G::KIND)).unwrap_or(G::DEFAULT_NOTATION);
        Self { phrases: language.phrases(), notation, game: PhantomData }
    }

    /// What a move allowed and missed, and what was better.
    pub fn explain(&self, explanation: &Explanation<G>) -> String {
        let mut sentences = explanation.accounts().map(|account| self.tell(account)).concat();
        sentences.extend(self.fall(explanation));
        if explanation.best.story.is_none() {
            sentences.extend(self.best_reply(explanation));
            sentences.push(self.phrases.format("better", &[("line", &self.quote(&explanation.best, 1))]));
        }
        self.paragraph(&sentences)
    }

    /// The same for someone who is still looking for the better move.
    pub fn refute(&self, explanation: &Explanation<G>) -> String {
        let mut sentences = self.tell(&explanation.refutation);
        let wins = |story: &Story| {
            story.facts.iter().any(|(_, it)| matches!(it, Fact::Material { .. } | Fact::Recapture { .. }))
        };
        match &explanation.best.story {
            Some(Story { facts, .. }) if matches!(facts[0].1, Fact::Mate { .. }) => {
                sentences.push(self.phrases.get("there-is-mate"));
            }
            Some(story) if wins(story) => sentences.push(self.phrases.get("there-is-material")),
            _ if sentences.is_empty() => {
                sentences.push(self.phrases.get("there-is-better"));
                sentences.extend(self.fall(explanation).into_iter().chain(self.best_reply(explanation)));
            }
            _ => sentences.extend(self.fall(explanation)),
        }
        self.paragraph(&sentences)
    }

    /// What to look for, without naming a piece or a move.
    pub fn idea(&self, best: &Account<G>) -> String {
        let idea = match (best.story.as_ref().map(|story| &story.facts[0]), best.need()) {
            (Some((_, Fact::Mate { moves })), _) => {
                return self.phrases.sentence(&self.phrases.format("idea-mate", &[("moves", &moves.to_string())]));
            }
            (Some((_, Fact::Recapture { .. })), _) => "idea-recapture",
            (Some((0, fact)), _) if fact.is_weakness() => "idea-capture",
            (_, Need::LeaveCheck) => "idea-leave-check",
            (Some((_, fact)), _) => match fact {
                Fact::Fork { .. } => "idea-fork",
                Fact::Pin { .. } | Fact::PinnedDefender { .. } => "idea-pin",
                Fact::Skewer { .. } => "idea-skewer",
                Fact::DiscoveredAttack { .. } => "idea-discovered-attack",
                Fact::Trapped { .. } => "idea-trap",
                Fact::RemovesDefender { .. } => "idea-remove-defender",
                Fact::CannonScreen { .. } | Fact::DoubledCannons { .. } => "idea-cannon",
                Fact::Promotion { .. } | Fact::CostlyPawn { .. } => "idea-promote",
                Fact::Overloaded { .. } => "idea-overload",
                Fact::DoubleThreat { .. } => "idea-double-threat",
                Fact::InBetween { .. } => "idea-in-between",
                Fact::EnPassant { .. } => "idea-exchange",
                Fact::MateThreat | Fact::Checks { .. } => "idea-attack-king",
                _ => "idea-win-material",
            },
            (None, Need::StopMate) => "idea-stop-mate",
            (None, Need::SavePiece) => "idea-save-piece",
            (None, Need::Exchange) => "idea-exchange",
            (None, Need::Check) => "idea-check",
            (None, Need::Plan(kind)) => plan(kind),
            (None, Need::Quiet) => "idea-quiet",
        };
        self.phrases.sentence(&self.phrases.get(idea))
    }

    pub fn slower_mate(&self, fastest: i32) -> String {
        self.phrases.sentence(&self.phrases.format("slower-mate", &[("moves", &fastest.to_string())]))
    }

    pub fn piece_to_move(&self, position: &G, mv: Move) -> String {
        let piece = Spot::new(position, mv.from());
        self.phrases.sentence(&self.about("idea-move-piece", &[], &[("piece", &piece)]))
    }

    /// The main fact goes in one sentence with the moves. Each further one gets its own.
    pub fn tell(&self, account: &Account<G>) -> Vec<String> {
        let Some(Story { facts, quoted }) = &account.story else { return Vec::new() };
        let (ply, main) = &facts[0];
        let either = |allowed, missed| if account.branch == Branch::Refutation { allowed } else { missed };
        let mut line = self.quote(account, *quoted);
        if *quoted < *ply && (*quoted == 1 && *ply > 2 || !matches!(main, Fact::Material { .. })) {
            line = self.phrases.format("and-so-on", &[("line", &line)]);
        }
        let open =
            |id, more: &[(&str, &str)]| self.about(id, &[&[("line", line.as_str())], more].concat(), &main.pieces());
        let is_all_that_is_won = |role: Role, paid: &[Role]| {
            facts
                .iter()
                .any(|(_, it)| matches!(it, Fact::Material { won, given, .. } if *won == [role] && given == paid))
        };

        let costs_a_piece = facts
            .iter()
            .any(|(_, it)| matches!(it, Fact::Material { given, .. } if given.iter().any(|&role| role != Role::Pawn)));

        let (mut told, mut states_material) = (1, false);
        let opening = match main {
            Fact::Mate { moves } => open(either("allows-mate", "misses-mate"), &[("moves", &moves.to_string())]),
            Fact::Undefended { target } if *ply == 0 => {
                states_material = is_all_that_is_won(target.role, &[]);
                let allowed = if costs_a_piece { "allows-because" } else { "leaves-undefended" };
                open(either(allowed, "misses-because"), &[("why", &self.clause(account, 0, main))])
            }
            Fact::BadExchange { target, took } => {
                states_material = is_all_that_is_won(target.role, &[*took]);
                let (given, won) = (self.noun(target.role, target.side, "one"), self.noun(*took, !target.side, "one"));
                open("bad-exchange", &[("given", &given), ("won", &won)])
            }
            Fact::Material { .. } => {
                told = 0;
                open(either("allows", "misses"), &[])
            }
            _ if main.is_quiet() && *quoted == 0 => {
                self.phrases.format("after-this", &[("why", &self.clause(account, 0, main))])
            }
            _ if main.is_quiet() => {
                open(either("allows-because", "better-because"), &[("why", &self.clause(account, *ply, main))])
            }
            // The rule is the same for both lines, but the best one must still be named.
            _ if *quoted == 0 && account.branch == Branch::BestLine => {
                let (line, why) = (self.quote(account, 1), self.clause(account, *ply, main));
                self.phrases.format("better-because", &[("line", &line), ("why", &why)])
            }
            _ if *quoted == 0 => self.clause(account, *ply, main),
            _ => open(either("allows-because", "misses-because"), &[("why", &self.clause(account, *ply, main))]),
        };
        let rest = facts[told..].iter().filter(|(_, fact)| !(states_material && matches!(fact, Fact::Material { .. })));
        let rest = rest.map(|(ply, fact)| match self.clause(account, *ply, fact) {
            why if ply > quoted && !matches!(fact, Fact::Material { .. }) => {
                self.phrases.format("in-the-end", &[("why", &why)])
            }
            clause => clause,
        });
        [opening].into_iter().chain(rest).collect()
    }

    fn clause(&self, account: &Account<G>, ply: usize, fact: &Fact) -> String {
        let attacker = account.line.attacker();
        let mut detail = String::new();
        let by_game = |chess, xiangqi| match G::KIND {
            GameKind::Chess => chess,
            GameKind::Xiangqi => xiangqi,
        };
        let id = match fact {
            Fact::Undefended { .. } => "clause-undefended",
            Fact::CheaperAttacker { .. } => "clause-cheaper-attacker",
            Fact::Outnumbered { .. } => "clause-outnumbered",
            Fact::Underdefended { .. } => "clause-underdefended",
            Fact::Recapture { .. } => "clause-recapture",
            Fact::Fork { .. } => "clause-fork",
            Fact::Pin { .. } => "clause-pin",
            Fact::PinnedDefender { .. } => "clause-pinned-defender",
            Fact::Skewer { .. } => "clause-skewer",
            Fact::DiscoveredAttack { .. } => "clause-discovered-attack",
            Fact::Trapped { .. } => "clause-trapped",
            Fact::RemovesDefender { .. } => "clause-removes-defender",
            Fact::CannonScreen { .. } => "clause-cannon-screen",
            Fact::DoubledCannons { .. } => "clause-doubled-cannons",
            Fact::BlockedLeg { .. } => "clause-blocked-leg",
            Fact::FacingKings { captures: true, .. } => "clause-kings-bar-capture",
            Fact::FacingKings { .. } => "clause-kings-bar-escape",
            Fact::BackRank { .. } => "clause-back-rank",
            Fact::Checks { .. } => "clause-checks",
            Fact::Stalemate => "clause-stalemate",
            Fact::Repetition => "clause-repetition",
            Fact::Perpetual => "clause-perpetual",
            Fact::Overloaded { .. } => "clause-overloaded",
            Fact::DoubleThreat { .. } => "clause-double-threat",
            Fact::Hunted { .. } => "clause-hunted",
            Fact::Threat { .. } => "clause-threat",
            Fact::InBetween { .. } => "clause-in-between",
            Fact::EnPassant { .. } => "clause-en-passant",
            Fact::CostlyPawn { .. } => "clause-costly-pawn",
            Fact::Tempo { target, .. } if target.role == Role::King => "clause-king-driven",
            Fact::Tempo { .. } => "clause-tempo",
            Fact::KnownEnding { is_won: true } => "clause-won-ending",
            Fact::KnownEnding { .. } => "clause-drawn-ending",
            Fact::MoveLimit => by_game("clause-fifty-moves", "clause-sixty-moves"),
            Fact::CountRestarts => "clause-count-restarts",
            Fact::LimitNear { plies } => {
                detail = ((G::MOVE_LIMIT - plies) / 2).to_string();
                by_game("clause-fifty-moves-near", "clause-sixty-moves-near")
            }
            Fact::Exchange { upshot, .. } => match upshot {
                Upshot::PawnEnding => "clause-trade-pawn-ending",
                Upshot::EndsAttack => "clause-trade-ends-attack",
                Upshot::Ahead => "clause-trade-ahead",
                Upshot::BishopPair => "clause-trade-bishop-pair",
                Upshot::ActivePiece => "clause-trade-active-piece",
                Upshot::IdlePiece => "clause-trade-idle-piece",
                Upshot::CentrePawn => "clause-trade-centre-pawn",
            },
            Fact::Feature(feature) => {
                detail.extend(feature.file);
                &format!("clause-{}", feature.kind.name())
            }
            Fact::Promotion { to } => {
                detail.clone_from(to);
                "clause-promotion"
            }
            Fact::MateThreat => {
                detail.extend(account.mate_threat(ply).map(|(position, mv)| position.write_move(mv, self.notation)));
                "clause-mate-threat"
            }
            Fact::Material { won, given, .. } => {
                detail = self.spoils(won, given, attacker).unwrap_or_else(|| self.phrases.get("material"));
                if account.branch == Branch::Refutation { "wins" } else { "would-win" }
            }
            Fact::Mate { .. } | Fact::BadExchange { .. } => unreachable!("these open a story"),
        };
        let [side, other] = [attacker, !attacker].map(|side| self.phrases.side(G::KIND, side));
        let [own, theirs] = [attacker, !attacker].map(|side| self.phrases.owner(G::KIND, side));
        let texts = [("side", &side), ("opponent", &other), ("own", &own), ("their", &theirs), ("what", &detail)];
        self.about(id, &texts.map(|(name, text)| (name, text.as_str())), &fact.pieces())
    }

    /// `a rook and two pawns for a knight`, unless the list would be too long to take in.
    fn spoils(&self, won: &[Role], given: &[Role], winner: Color) -> Option<String> {
        let list = |roles: &[Role], owner| {
            let counted = roles.chunk_by(PartialEq::eq).map(|alike| match *alike {
                [role] => Some(self.noun(role, owner, "one")),
                [role, _] => Some(self.noun(role, owner, "two")),
                _ => None,
            });
            Some(match counted.collect::<Option<Vec<_>>>()?.split_last()? {
                (only, []) => only.clone(),
                (last, others) => others.join(&self.phrases.get("comma")) + &self.phrases.get("and") + last,
            })
        };
        let gained = list(won, !winner).filter(|_| won.len() + given.len() <= 4)?;
        if given.is_empty() {
            return Some(gained);
        }
        Some(self.phrases.format("in-return-for", &[("won", &gained), ("given", &list(given, winner)?)]))
    }

    fn fall(&self, explanation: &Explanation<G>) -> Option<String> {
        let [from, to] = <[f64; 2]>::from(explanation.fall?).map(|percent| format!("{percent:.0}"));
        if from == to {
            return None;
        }
        let owner = self.phrases.owner(G::KIND, explanation.best.line.attacker());
        Some(self.phrases.format("chances-fall", &[("owner", &owner), ("from", &from), ("to", &to)]))
    }

    fn best_reply(&self, Explanation { refutation, .. }: &Explanation<G>) -> Option<String> {
        if refutation.story.is_some() || refutation.line.moves.is_empty() {
            return None;
        }
        Some(self.phrases.format("best-reply", &[("line", &self.quote(refutation, 1))]))
    }

    fn quote(&self, account: &Account<G>, plies: usize) -> String {
        let moves = &account.line.moves;
        write_moves(&account.line.positions[0], &moves[..plies.min(moves.len())], self.notation).join(" ")
    }

    fn noun(&self, role: Role, side: Color, form: &str) -> String {
        self.phrases.noun(G::KIND, role, side, Some(form))
    }

    /// A piece is placed as the notation places it: by its square, or by its file as its own side counts them.
    fn piece(&self, spot: &Spot, case: Option<&str>) -> String {
        let id = match (self.notation, spot.on_file) {
            _ if spot.role == Role::King => "the-king",
            (Notation::San | Notation::Coordinate | Notation::Iccs, _) | (_, OnFile::OneOfMany) => "on-square",
            (_, OnFile::Alone) => "on-file",
            (_, OnFile::Front) => "front-on-file",
            (_, OnFile::Rear) => "rear-on-file",
        };
        let (digits, index) = match spot.side {
            Color::White => (self.phrases.get("red-files"), G::FILES - 1 - spot.at.file::<G>()),
            Color::Black => ("123456789".into(), spot.at.file::<G>()),
        };
        let file = String::from_iter(digits.chars().nth(index));
        let role = self.phrases.noun(G::KIND, spot.role, spot.side, case);
        let owner = self.phrases.owner(G::KIND, spot.side);
        self.phrases.format(id, &[("role", &role), ("square", &spot.square), ("owner", &owner), ("file", &file)])
    }

    /// A message about pieces, each of which it may name in any of the language's cases.
    fn about(&self, id: &str, texts: &[(&str, &str)], pieces: &[(&str, &Spot)]) -> String {
        let (cases, mut named) = (self.phrases.get("cases"), Vec::new());
        for &(name, spot) in pieces {
            named.push((name.to_owned(), self.piece(spot, None)));
            for case in cases.split_whitespace() {
                named.push((format!("{name}-{case}"), self.piece(spot, Some(case))));
            }
        }
        let named = named.iter().map(|(name, text)| (name.as_str(), text.as_str()));
        self.phrases.format(id, &Vec::from_iter(named.chain(texts.iter().copied())))
    }

    fn paragraph(&self, clauses: &[String]) -> String {
        self.phrases.paragraph(clauses.iter().map(|clause| self.phrases.sentence(clause)))
    }
}

/// The hint for a move that gains or mends a feature.
fn plan(kind: Kind) -> &'static str {
    match kind {
        Kind::Opposition => "idea-opposition",
        Kind::Shelter
        | Kind::CannotCastle
        | Kind::Uncastled
        | Kind::ExposedKing
        | Kind::MissingAdvisor
        | Kind::MissingElephant => "idea-king-safety",
        Kind::HollowCannon | Kind::CentralCannon | Kind::BottomCannon | Kind::KingAttacker => "idea-attack-king",
        Kind::FarPassedPawn | Kind::PassedPawn | Kind::CrossedPawn | Kind::DoubledPawns | Kind::IsolatedPawn => {
            "idea-pawns"
        }
        Kind::Bind => "idea-pin",
        Kind::SlowChariot | Kind::Undeveloped => "idea-develop",
        Kind::SeventhRank | Kind::DeepChariot | Kind::OpenFile | Kind::RibFile | Kind::RiverRank => "idea-line",
        Kind::CentrePawn | Kind::Space => "idea-space",
        Kind::PawnBreak => "idea-pawn-break",
        Kind::PalaceHorse
        | Kind::ShutOut
        | Kind::EdgeKnight
        | Kind::Outpost
        | Kind::CrossedHorse
        | Kind::ActiveKing => "idea-improve",
    }
}
