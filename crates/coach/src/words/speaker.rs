//! Puts facts into a language's phrases.

use std::marker::PhantomData;

use riverrook_engine::EngineGame;
use riverrook_rules::notation::write_moves;
use riverrook_rules::{Color, GameKind, Move, Notation, Role};

use super::{Language, Phrases};
use crate::explain::{Account, Branch, Explanation, Fact, Need, OnFile, Spot, Story};

/// The places in [`Phrases::forms`] of a piece that is won, and of two.
const ONE: usize = 1;
const TWO: usize = 2;

#[derive(Debug)]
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
            sentences.push(self.fill(self.phrases.better, &[("line", &self.quote(&explanation.best, 1))], &[]));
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
                sentences.push(self.phrases.there_is_mate.into());
            }
            Some(story) if wins(story) => sentences.push(self.phrases.there_is_material.into()),
            _ if sentences.is_empty() => {
                sentences.push(self.phrases.there_is_better.into());
                sentences.extend(self.fall(explanation).into_iter().chain(self.best_reply(explanation)));
            }
            _ => sentences.extend(self.fall(explanation)),
        }
        self.paragraph(&sentences)
    }

    /// What to look for, without naming a piece or a move.
    pub fn idea(&self, best: &Account<G>) -> String {
        let ideas = &self.phrases.ideas;
        let idea = match (best.story.as_ref().map(|story| &story.facts[0]), best.need()) {
            (Some((_, Fact::Mate { moves })), _) => &self.fill(ideas.mate, &[("moves", &moves.to_string())], &[]),
            (Some((_, Fact::Recapture { .. })), _) => ideas.recapture,
            (Some((0, fact)), _) if fact.is_weakness() => ideas.capture,
            (_, Need::LeaveCheck) => ideas.leave_check,
            (Some((_, fact)), _) => match fact {
                Fact::Fork { .. } => ideas.fork,
                Fact::Pin { .. } | Fact::PinnedDefender { .. } => ideas.pin,
                Fact::Skewer { .. } => ideas.skewer,
                Fact::DiscoveredAttack { .. } => ideas.discovered_attack,
                Fact::Trapped { .. } => ideas.trap,
                Fact::RemovesDefender { .. } => ideas.remove_defender,
                Fact::CannonScreen { .. } | Fact::DoubledCannons { .. } => ideas.cannon,
                Fact::Promotion { .. } => ideas.promote,
                Fact::MateThreat | Fact::Checks { .. } => ideas.attack_king,
                _ => ideas.win_material,
            },
            (None, Need::StopMate) => ideas.stop_mate,
            (None, Need::SavePiece) => ideas.save_piece,
            (None, Need::Exchange) => ideas.exchange,
            (None, Need::Check) => ideas.check,
            (None, Need::Quiet) => ideas.quiet,
        };
        self.phrases.sentence(idea)
    }

    pub fn piece_to_move(&self, position: &G, mv: Move) -> String {
        let piece = Spot::new(position, mv.from());
        self.phrases.sentence(&self.fill(self.phrases.ideas.move_piece, &[], &[("piece", &piece)]))
    }

    /// The main fact goes in one sentence with the moves. Each further one gets its own.
    fn tell(&self, account: &Account<G>) -> Vec<String> {
        let Some(Story { facts, quoted }) = &account.story else { return Vec::new() };
        let (phrases, (ply, main)) = (self.phrases, &facts[0]);
        let either = |allowed, missed| if account.branch == Branch::Refutation { allowed } else { missed };
        let mut line = self.quote(account, *quoted);
        if *quoted < *ply && (*quoted == 1 && *ply > 2 || !matches!(main, Fact::Material { .. })) {
            line = self.fill(phrases.and_so_on, &[("line", &line)], &[]);
        }
        let open = |phrase, more: &[(&str, &str)]| {
            self.fill(phrase, &[&[("line", line.as_str())], more].concat(), &main.pieces())
        };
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
            Fact::Mate { moves } => {
                open(either(phrases.allows_mate, phrases.misses_mate), &[("moves", &moves.to_string())])
            }
            Fact::Undefended { target } if *ply == 0 => {
                states_material = is_all_that_is_won(target.role, &[]);
                let allowed = if costs_a_piece { phrases.allows_because } else { phrases.leaves_undefended };
                open(either(allowed, phrases.misses_because), &[("why", &self.clause(account, 0, main))])
            }
            Fact::BadExchange { target, took } => {
                states_material = is_all_that_is_won(target.role, &[*took]);
                let (given, won) = (self.noun(target.role, target.side, ONE), self.noun(*took, !target.side, ONE));
                open(phrases.bad_exchange, &[("given", given), ("won", won)])
            }
            Fact::Material { .. } => {
                told = 0;
                open(either(phrases.allows, phrases.misses), &[])
            }
            _ if *quoted == 0 => self.clause(account, *ply, main),
            _ => open(
                either(phrases.allows_because, phrases.misses_because),
                &[("why", &self.clause(account, *ply, main))],
            ),
        };
        let rest = facts[told..].iter().filter(|(_, fact)| !(states_material && matches!(fact, Fact::Material { .. })));
        let rest = rest.map(|(ply, fact)| match self.clause(account, *ply, fact) {
            why if ply > quoted && !matches!(fact, Fact::Material { .. }) => {
                self.fill(phrases.in_the_end, &[("why", &why)], &[])
            }
            clause => clause,
        });
        [opening].into_iter().chain(rest).collect()
    }

    fn clause(&self, account: &Account<G>, ply: usize, fact: &Fact) -> String {
        let (clauses, attacker) = (&self.phrases.clauses, account.line.attacker());
        let mut detail = String::new();
        let phrase = match fact {
            Fact::Undefended { .. } => clauses.undefended,
            Fact::CheaperAttacker { .. } => clauses.cheaper_attacker,
            Fact::Outnumbered { .. } => clauses.outnumbered,
            Fact::Underdefended { .. } => clauses.underdefended,
            Fact::Recapture { .. } => clauses.recapture,
            Fact::Fork { .. } => clauses.fork,
            Fact::Pin { .. } => clauses.pin,
            Fact::PinnedDefender { .. } => clauses.pinned_defender,
            Fact::Skewer { .. } => clauses.skewer,
            Fact::DiscoveredAttack { .. } => clauses.discovered_attack,
            Fact::Trapped { .. } => clauses.trapped,
            Fact::RemovesDefender { .. } => clauses.removes_defender,
            Fact::CannonScreen { .. } => clauses.cannon_screen,
            Fact::DoubledCannons { .. } => clauses.doubled_cannons,
            Fact::BlockedLeg { .. } => clauses.blocked_leg,
            Fact::FacingKings { captures: true, .. } => clauses.kings_bar_capture,
            Fact::FacingKings { .. } => clauses.kings_bar_escape,
            Fact::BackRank { .. } => clauses.back_rank,
            Fact::Checks { .. } => clauses.checks,
            Fact::Stalemate => clauses.stalemate,
            Fact::Repetition => clauses.repetition,
            Fact::Perpetual => clauses.perpetual,
            Fact::Promotion { to } => {
                detail.clone_from(to);
                clauses.promotion
            }
            Fact::MateThreat => {
                detail.extend(account.mate_threat(ply).map(|(position, mv)| position.write_move(mv, self.notation)));
                clauses.mate_threat
            }
            Fact::Material { won, given, .. } => {
                detail = self.spoils(won, given, attacker).unwrap_or(self.phrases.material.into());
                if account.branch == Branch::Refutation { self.phrases.wins } else { self.phrases.would_win }
            }
            Fact::Mate { .. } | Fact::BadExchange { .. } => unreachable!("these open a story"),
        };
        let [side, other] = [attacker, !attacker].map(|side| self.phrases.side(G::KIND, side)[0]);
        self.fill(phrase, &[("side", side), ("opponent", other), ("what", &detail)], &fact.pieces())
    }

    /// `a rook and two pawns for a knight`, unless the list would be too long to take in.
    fn spoils(&self, won: &[Role], given: &[Role], winner: Color) -> Option<String> {
        let list = |roles: &[Role], owner| {
            let counted = roles
                .chunk_by(PartialEq::eq)
                .map(|alike| [ONE, TWO].get(alike.len() - 1).map(|&form| self.noun(alike[0], owner, form)));
            Some(match counted.collect::<Option<Vec<_>>>()?.split_last()? {
                (only, []) => (*only).to_owned(),
                (last, others) => [&others.join(self.phrases.comma), self.phrases.and, last].concat(),
            })
        };
        let gained = list(won, !winner).filter(|_| won.len() + given.len() <= 4)?;
        if given.is_empty() {
            return Some(gained);
        }
        Some(self.fill(self.phrases.in_return_for, &[("won", &gained), ("given", &list(given, winner)?)], &[]))
    }

    fn fall(&self, explanation: &Explanation<G>) -> Option<String> {
        let [from, to] = <[f64; 2]>::from(explanation.fall?).map(|percent| format!("{percent:.0}"));
        let owner = self.phrases.side(G::KIND, explanation.best.line.attacker())[1];
        (from != to)
            .then(|| self.fill(self.phrases.chances_fall, &[("owner", owner), ("from", &from), ("to", &to)], &[]))
    }

    fn best_reply(&self, Explanation { refutation, .. }: &Explanation<G>) -> Option<String> {
        (refutation.story.is_none() && !refutation.line.moves.is_empty())
            .then(|| self.fill(self.phrases.best_reply, &[("line", &self.quote(refutation, 1))], &[]))
    }

    fn quote(&self, account: &Account<G>, plies: usize) -> String {
        let moves = &account.line.moves;
        write_moves(&account.line.positions[0], &moves[..plies.min(moves.len())], self.notation).join(" ")
    }

    fn noun(&self, role: Role, side: Color, form: usize) -> &'static str {
        let Phrases { chess, xiangqi, red, .. } = *self.phrases;
        let (own, usual) = if G::KIND == GameKind::Chess { (&[][..], chess) } else { (side.pick(red, &[]), xiangqi) };
        let (_, forms) = own.iter().chain(usual).find(|(named, _)| *named == role).expect("every role has a name");
        forms.split('|').nth(form).expect("every name has every form")
    }

    /// A piece is placed as the notation places it: by its square, or by its file as its own side counts them.
    fn piece(&self, spot: &Spot, form: usize) -> String {
        let phrases = self.phrases;
        let phrase = match (self.notation, spot.on_file) {
            _ if spot.role == Role::King => phrases.the_king,
            (Notation::San | Notation::Coordinate | Notation::Iccs, _) | (_, OnFile::OneOfMany) => phrases.on_square,
            (_, OnFile::Alone) => phrases.on_file,
            (_, OnFile::Front) => phrases.front_on_file,
            (_, OnFile::Rear) => phrases.rear_on_file,
        };
        let index = spot.side.pick(G::FILES - 1 - spot.at.file::<G>(), spot.at.file::<G>());
        let file = String::from_iter(spot.side.pick(phrases.red_files, "123456789").chars().nth(index));
        let (role, owner) = (self.noun(spot.role, spot.side, form), phrases.side(G::KIND, spot.side)[1]);
        self.fill(phrase, &[("role", role), ("square", &spot.square), ("owner", owner), ("file", &file)], &[])
    }

    fn fill(&self, phrase: &str, texts: &[(&str, &str)], pieces: &[(&str, &Spot)]) -> String {
        let mut parts = phrase.split(['{', '}']);
        let mut filled = String::from(parts.next().unwrap_or_default());
        while let Some((blank, after)) = parts.next().zip(parts.next()) {
            let (name, form) = blank.split_once(':').unwrap_or((blank, ""));
            let form = self.phrases.forms.iter().position(|&known| known == form).unwrap_or(0);
            let piece = pieces.iter().find(|(known, _)| *known == name).map(|(_, spot)| self.piece(spot, form));
            let text = texts.iter().find(|(known, _)| *known == name).map(|&(_, text)| text);
            filled += piece.as_deref().or(text).expect("a phrase has only the blanks that its fact fills");
            filled += after;
        }
        filled
    }

    fn paragraph(&self, clauses: &[String]) -> String {
        let sentences = clauses.iter().map(|clause| self.phrases.sentence(clause));
        Vec::from_iter(sentences).join(self.phrases.between_sentences)
    }
}
