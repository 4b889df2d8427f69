//! Last Card's words, as the shell asks for them.

use super::{
    Action, Phase, Round, report, sentences,
    table::with_icons,
    typed::{Unclear, parse},
};
use crate::{
    kit::{Change, Names, Reply, Sheet, Words},
    rules::View,
};

const TYPING_HELP: &str = "Type a card's number or name to play it: 3, or red 7. Add a colour to a wild, or a player to a \
    swapping 7: 5 blue. Add ! to call your last card as you play.\nOther moves: draw, keep, take, challenge, call, catch, \
    jump, pass";

pub(super) struct LastCardWords;

impl Words<Round> for LastCardWords {
    fn tell(&self, change: &Change<Round>, names: &Names) -> Vec<String> {
        let lines = sentences::tell(names, sentences::news(change), change.view.seat());
        lines.iter().map(|line| with_icons(line)).collect()
    }

    #[cfg(feature = "hosting")]
    fn events(&self, change: &Change<Round>, names: &Names) -> Vec<crate::kit::hosted::MatchEvent> {
        super::hosting::events_in(change, names)
    }

    fn table(&self, view: &View<Round>, names: &Names) -> Vec<String> {
        vec![report::table(view.state(), names)]
    }

    fn action(&self, &action: &Action, view: &View<Round>, names: &Names) -> String {
        sentences::advice(view.state(), names, action)
    }

    fn sheet(&self, view: &View<Round>, _names: &Names) -> Sheet {
        let round = view.state();
        let rules = round.setup().rules().iter();
        let titles: Vec<&str> = rules.map(|rule| sentences::house_rule(rule).0).collect();
        let sheet = Sheet::default().with_variant(match titles[..] {
            [] => "Classic rules".into(),
            _ => titles.join(", "),
        });
        let Some((winner, _)) = round.winner() else {
            return sheet;
        };
        let held = |seat| match round.hand(seat) {
            [] => "{:crown}".into(),
            _ => round.hand_points(seat).to_string(),
        };
        let sheet = sheet.with_column("in hand", round.seats().map(held));
        match round.hand(winner) {
            [] => sheet,
            _ => sheet.with_note("Everyone passed: the lowest hand wins"),
        }
    }

    fn briefing(&self, view: &View<Round>, names: &Names) -> Vec<String> {
        let round = view.state();
        let needs_cards = |&seat: &_| {
            round.phase() != Phase::Reactions || round.view(seat).playable().next().is_some()
        };
        match view.seat().filter(needs_cards) {
            Some(seat) => vec![report::table(round, names), report::hand(round, seat)],
            None => Vec::new(),
        }
    }

    fn question(&self, view: &View<Round>, names: &Names) -> String {
        let round = view.state();
        match view.seat() {
            Some(seat) => report::question(round, names, seat),
            None => format!(
                "Does anyone hold the other {}? Type jump, or press Enter",
                round.top()
            ),
        }
    }

    fn read(&self, line: &str, view: &View<Round>, names: &Names) -> Reply<Action> {
        let (round, Some(seat)) = (view.state(), view.seat()) else {
            return Reply::Say("You are watching".into());
        };
        if line == "hand" {
            return Reply::Say(report::hand(round, seat));
        }
        let action = match parse(round, names, seat, line) {
            Ok(action) => action,
            Err(Unclear::Needs(question)) => return Reply::Ask(question.into()),
            Err(Unclear::Wrong(why)) => return Reply::Say(why),
        };
        if let Err(refusal) = round.check(seat, action) {
            return Reply::Say(refusal.to_string());
        }
        // With more than two cards the call would be refused, which is no reason not to play.
        let calls =
            line.contains('!') && action != Action::Call && round.check(seat, Action::Call).is_ok();
        Reply::Do(
            calls
                .then_some(Action::Call)
                .into_iter()
                .chain([action])
                .collect(),
        )
    }

    fn typing_help(&self) -> &str {
        TYPING_HELP
    }

    fn is_formality(&self, action: &Action) -> bool {
        *action == Action::Accept
    }
}
